/** Moves rows between stages: each task attempt writes one indexed Arrow output, which later tasks read in parts. */
@NullMarked
package dev.pintail.shuffle;

import org.jspecify.annotations.NullMarked;
