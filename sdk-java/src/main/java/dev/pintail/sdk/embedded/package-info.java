/** Runs the service as a child of the calling program. */
@NullMarked
package dev.pintail.sdk.embedded;

import org.jspecify.annotations.NullMarked;
