/** Who shares the service, and what each may have. */
@NullMarked
package dev.pintail.controlplane.tenant;

import org.jspecify.annotations.NullMarked;
