/** Sends a user's functions and classes to the service, and runs a user's program. */
@NullMarked
package dev.pintail.sdk.code;

import org.jspecify.annotations.NullMarked;
