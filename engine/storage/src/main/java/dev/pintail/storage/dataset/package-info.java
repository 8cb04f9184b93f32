/** Folders of data files: finding them, and changing them in one step. */
@NullMarked
package dev.pintail.storage.dataset;

import org.jspecify.annotations.NullMarked;
