/** Tenants' named secrets, which are encrypted at rest and lent to the jobs that name them. */
@NullMarked
package dev.pintail.controlplane.secret;

import org.jspecify.annotations.NullMarked;
