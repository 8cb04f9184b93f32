/** The documents of the REST API. */
@NullMarked
package dev.pintail.protocol.job;

import org.jspecify.annotations.NullMarked;
