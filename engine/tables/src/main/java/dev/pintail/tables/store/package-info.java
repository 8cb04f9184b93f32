/** Where the catalogue keeps its entries, and where tables keep their files. */
@NullMarked
package dev.pintail.tables.store;

import org.jspecify.annotations.NullMarked;
