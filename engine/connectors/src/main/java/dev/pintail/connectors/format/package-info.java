/** What a format implements, and the parts that formats share. */
@NullMarked
package dev.pintail.connectors.format;

import org.jspecify.annotations.NullMarked;
