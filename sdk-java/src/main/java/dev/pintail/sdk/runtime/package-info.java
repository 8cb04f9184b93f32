/** The contract between an executor and the code that the SDK sends it. Not for users. */
@NullMarked
package dev.pintail.sdk.runtime;

import org.jspecify.annotations.NullMarked;
