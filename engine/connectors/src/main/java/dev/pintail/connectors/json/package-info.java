/** JSON Lines. */
@NullMarked
package dev.pintail.connectors.json;

import org.jspecify.annotations.NullMarked;
