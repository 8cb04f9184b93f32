/** The folder that holds a user's state, and that the services on one machine share. */
@NullMarked
package dev.pintail.controlplane.home;

import org.jspecify.annotations.NullMarked;
