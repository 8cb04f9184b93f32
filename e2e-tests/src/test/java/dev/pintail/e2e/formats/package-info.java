/** ORC, Avro and JDBC, through the whole product. */
@NullMarked
package dev.pintail.e2e.formats;

import org.jspecify.annotations.NullMarked;
