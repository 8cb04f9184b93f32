/** Makes random queries whose answers SQL fixes, to be compared with Spark's. */
@NullMarked
package dev.pintail.e2e.random;

import org.jspecify.annotations.NullMarked;
