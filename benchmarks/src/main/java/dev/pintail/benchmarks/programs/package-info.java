/** What the programs for Spark and for Pintail's SDK have in common. It needs only the JDK. */
@NullMarked
package dev.pintail.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
