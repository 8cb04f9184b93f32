/** The steps that run users' functions in an executor. Not for users. */
@NullMarked
package dev.pintail.sdk.steps;

import org.jspecify.annotations.NullMarked;
