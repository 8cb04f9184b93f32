/** SQL scripts, cut into statements that know where they came from. */
@NullMarked
package dev.pintail.cli.script;

import org.jspecify.annotations.NullMarked;
