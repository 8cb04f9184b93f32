/** What the formats with a record on each line share. */
@NullMarked
package dev.pintail.connectors.text;

import org.jspecify.annotations.NullMarked;
