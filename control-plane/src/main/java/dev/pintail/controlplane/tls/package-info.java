/** Encrypts what the service's own processes say to one another. */
@NullMarked
package dev.pintail.controlplane.tls;

import org.jspecify.annotations.NullMarked;
