/** The one JSON form of every protocol record. */
@NullMarked
package dev.pintail.protocol.json;

import org.jspecify.annotations.NullMarked;
