/** Avro container files, with Spark's types. */
@NullMarked
package dev.pintail.connectors.avro;

import org.jspecify.annotations.NullMarked;
