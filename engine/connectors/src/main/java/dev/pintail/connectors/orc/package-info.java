/** ORC files, with Spark's types. Of Hadoop, only the classes in ORC's own interface are used. */
@NullMarked
package dev.pintail.connectors.orc;

import org.jspecify.annotations.NullMarked;
