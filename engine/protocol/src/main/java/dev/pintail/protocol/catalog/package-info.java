/** What a tenant's catalogue holds, and the changes that statements make to it. */
@NullMarked
package dev.pintail.protocol.catalog;

import org.jspecify.annotations.NullMarked;
