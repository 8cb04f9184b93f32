/** Bytes in local folders and on S3. */
@NullMarked
package dev.pintail.storage;

import org.jspecify.annotations.NullMarked;
