/** The format {@code text}: a row for each line. */
@NullMarked
package dev.pintail.connectors.lines;

import org.jspecify.annotations.NullMarked;
