/** Summaries of many values, which can be made in parts and merged. Sketches have the bytes that Spark gives them. */
@NullMarked
package dev.pintail.functions.summary;

import org.jspecify.annotations.NullMarked;
