/** How results, jobs, progress and failures look. */
@NullMarked
package dev.pintail.cli.display;

import org.jspecify.annotations.NullMarked;
