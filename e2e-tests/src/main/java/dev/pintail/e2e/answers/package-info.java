/** Statements, what an engine answers to them, and the files in which Spark's answers are kept. */
@NullMarked
package dev.pintail.e2e.answers;

import org.jspecify.annotations.NullMarked;
