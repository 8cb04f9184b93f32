/** What the formats that Java decodes have in common: describing files, merging their columns, and reading them by name. */
@NullMarked
package dev.pintail.connectors.decoded;

import org.jspecify.annotations.NullMarked;
