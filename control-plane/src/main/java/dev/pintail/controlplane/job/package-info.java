/** The life of a job: accepting, following, cancelling, recording and forgetting it. */
@NullMarked
package dev.pintail.controlplane.job;

import org.jspecify.annotations.NullMarked;
