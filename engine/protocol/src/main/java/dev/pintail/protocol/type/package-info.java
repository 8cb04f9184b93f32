/** Spark SQL's data types, and sizes in bytes. */
@NullMarked
package dev.pintail.protocol.type;

import org.jspecify.annotations.NullMarked;
