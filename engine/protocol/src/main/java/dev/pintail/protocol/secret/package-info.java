/** Named secrets: how they are named and listed, how their values travel, and how those are kept out of text. */
@NullMarked
package dev.pintail.protocol.secret;

import org.jspecify.annotations.NullMarked;
