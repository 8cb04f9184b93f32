/** The shapes of users' functions. Each can be sent to an executor, and may throw any exception. */
@NullMarked
package dev.pintail.sdk.function;

import org.jspecify.annotations.NullMarked;
