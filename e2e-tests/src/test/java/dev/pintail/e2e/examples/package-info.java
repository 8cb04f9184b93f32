/** Runs the code that users read first: the examples, and the snippets in the guides. */
@NullMarked
package dev.pintail.e2e.examples;

import org.jspecify.annotations.NullMarked;
