/** Which of the services on one database runs its jobs. */
@NullMarked
package dev.pintail.controlplane.replica;

import org.jspecify.annotations.NullMarked;
