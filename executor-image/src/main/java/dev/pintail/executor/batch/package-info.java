/** Arrow record batches as Java steps see them, and on their way between threads. */
@NullMarked
package dev.pintail.executor.batch;

import org.jspecify.annotations.NullMarked;
