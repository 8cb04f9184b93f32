/** How executors read and write the data files of Iceberg tables. It needs no Iceberg library. */
@NullMarked
package dev.pintail.connectors.iceberg;

import org.jspecify.annotations.NullMarked;
