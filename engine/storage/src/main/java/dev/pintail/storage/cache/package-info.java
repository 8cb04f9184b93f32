/** Local copies of the parts of files that tasks read. */
@NullMarked
package dev.pintail.storage.cache;

import org.jspecify.annotations.NullMarked;
