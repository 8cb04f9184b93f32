/** The function catalogue: Spark's signatures and result types, and their kernel translations. */
@NullMarked
package dev.pintail.functions;

import org.jspecify.annotations.NullMarked;
