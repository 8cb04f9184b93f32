/** The {@code pintail} command: its subcommands, options and exit codes. */
@NullMarked
package dev.pintail.cli;

import org.jspecify.annotations.NullMarked;
