/** The service as a process: its settings, its start and stop, and how its parts are joined. */
@NullMarked
package dev.pintail.controlplane;

import org.jspecify.annotations.NullMarked;
