/** Tests of the built distribution, through real processes and public interfaces. */
@NullMarked
package dev.pintail.e2e;

import org.jspecify.annotations.NullMarked;
