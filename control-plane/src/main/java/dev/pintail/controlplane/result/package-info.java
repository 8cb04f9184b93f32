/** A finished job's rows, streamed as Arrow, JSON Lines or CSV. */
@NullMarked
package dev.pintail.controlplane.result;

import org.jspecify.annotations.NullMarked;
