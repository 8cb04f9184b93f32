/** The console, in a real browser. */
@NullMarked
package dev.pintail.e2e.console;

import org.jspecify.annotations.NullMarked;
