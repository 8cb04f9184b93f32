/** The service's Prometheus metrics. Every label has a fixed set of values. */
@NullMarked
package dev.pintail.controlplane.telemetry.metrics;

import org.jspecify.annotations.NullMarked;
