/** Drives a built distribution from outside, as a user would: through its command and its REST API. */
@NullMarked
package dev.pintail.e2e.product;

import org.jspecify.annotations.NullMarked;
