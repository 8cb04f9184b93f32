/** Rows that jobs have kept or clients have uploaded, in Arrow IPC stream files. */
@NullMarked
package dev.pintail.executor.kept;

import org.jspecify.annotations.NullMarked;
