/** Reads the environment variables that set the service up. */
@NullMarked
package dev.pintail.controlplane.setting;

import org.jspecify.annotations.NullMarked;
