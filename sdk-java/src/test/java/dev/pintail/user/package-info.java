/** Code as a user writes it, outside the SDK's packages. */
@NullMarked
package dev.pintail.user;

import org.jspecify.annotations.NullMarked;
