/** What jobs may read and write: their tenant's prefixes, and the folders that the operator allows. */
@NullMarked
package dev.pintail.controlplane.reach;

import org.jspecify.annotations.NullMarked;
