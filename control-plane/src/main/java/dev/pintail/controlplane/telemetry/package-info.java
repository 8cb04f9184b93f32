/** Tells the log, the metrics and a collector what the service does. */
@NullMarked
package dev.pintail.controlplane.telemetry;

import org.jspecify.annotations.NullMarked;
