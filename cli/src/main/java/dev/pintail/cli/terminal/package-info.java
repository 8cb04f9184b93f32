/** Standard output and standard error, and text that is safe to show on them. */
@NullMarked
package dev.pintail.cli.terminal;

import org.jspecify.annotations.NullMarked;
