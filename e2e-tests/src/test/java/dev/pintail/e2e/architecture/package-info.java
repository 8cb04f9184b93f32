/** Holds the modules to the dependencies that they are allowed. */
@NullMarked
package dev.pintail.e2e.architecture;

import org.jspecify.annotations.NullMarked;
