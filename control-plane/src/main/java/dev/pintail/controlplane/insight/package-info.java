/** Sums up a job as it runs, and says what made it slow. No I/O. */
@NullMarked
package dev.pintail.controlplane.insight;

import org.jspecify.annotations.NullMarked;
