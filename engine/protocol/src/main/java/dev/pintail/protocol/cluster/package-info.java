/** The executors and the autoscaler, as operators see them. */
@NullMarked
package dev.pintail.protocol.cluster;

import org.jspecify.annotations.NullMarked;
