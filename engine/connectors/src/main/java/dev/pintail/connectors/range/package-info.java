/** The generated table of consecutive numbers. */
@NullMarked
package dev.pintail.connectors.range;

import org.jspecify.annotations.NullMarked;
