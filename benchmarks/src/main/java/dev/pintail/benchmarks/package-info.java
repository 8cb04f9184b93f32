/** Times Pintail beside its peers, and checks that their answers agree. */
@NullMarked
package dev.pintail.benchmarks;

import org.jspecify.annotations.NullMarked;
