/** Prepares a user's Java program, and runs it in a process of its own. */
@NullMarked
package dev.pintail.cli.program;

import org.jspecify.annotations.NullMarked;
