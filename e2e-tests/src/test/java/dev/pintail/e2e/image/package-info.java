/** Tests of the container images, which Docker must have loaded. */
@NullMarked
package dev.pintail.e2e.image;

import org.jspecify.annotations.NullMarked;
