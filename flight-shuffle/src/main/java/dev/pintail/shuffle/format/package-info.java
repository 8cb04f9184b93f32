/** How shuffled rows are typed and laid out, in memory and on disk alike. */
@NullMarked
package dev.pintail.shuffle.format;

import org.jspecify.annotations.NullMarked;
