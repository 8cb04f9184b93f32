/** The engines that are timed, behind one interface. */
@NullMarked
package dev.pintail.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
