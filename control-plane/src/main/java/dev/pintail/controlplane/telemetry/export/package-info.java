/** Sends traces to an OTLP collector. Nothing here is loaded unless one is named. */
@NullMarked
package dev.pintail.controlplane.telemetry.export;

import org.jspecify.annotations.NullMarked;
