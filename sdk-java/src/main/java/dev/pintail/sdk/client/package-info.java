/** The client of the REST API. */
@NullMarked
package dev.pintail.sdk.client;

import org.jspecify.annotations.NullMarked;
