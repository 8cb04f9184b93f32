/** Who may use the service, and how they prove it. */
@NullMarked
package dev.pintail.controlplane.access;

import org.jspecify.annotations.NullMarked;
