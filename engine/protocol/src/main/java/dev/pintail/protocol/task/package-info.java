/** What the control plane and an executor say to each other. */
@NullMarked
package dev.pintail.protocol.task;

import org.jspecify.annotations.NullMarked;
