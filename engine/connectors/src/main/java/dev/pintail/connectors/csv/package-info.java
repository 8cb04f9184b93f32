/** Delimited text. */
@NullMarked
package dev.pintail.connectors.csv;

import org.jspecify.annotations.NullMarked;
