/** Users' code: its classes, its serialised objects, and the threads that run it. */
@NullMarked
package dev.pintail.executor.code;

import org.jspecify.annotations.NullMarked;
