/** Derives a job's trace from its record. */
@NullMarked
package dev.pintail.controlplane.telemetry.trace;

import org.jspecify.annotations.NullMarked;
