/** The hash functions that Spark uses, to the bit. */
@NullMarked
package dev.pintail.functions.hash;

import org.jspecify.annotations.NullMarked;
