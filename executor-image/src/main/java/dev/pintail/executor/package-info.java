/** The executor process: it dials the control plane, and runs the tasks that it is sent. */
@NullMarked
package dev.pintail.executor;

import org.jspecify.annotations.NullMarked;
