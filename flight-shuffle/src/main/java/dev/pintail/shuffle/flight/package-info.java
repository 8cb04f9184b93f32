/** Serves and fetches shuffle partitions over Arrow Flight. */
@NullMarked
package dev.pintail.shuffle.flight;

import org.jspecify.annotations.NullMarked;
