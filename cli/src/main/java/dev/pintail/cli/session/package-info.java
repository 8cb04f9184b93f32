/** Runs statements on a service, from a script or a prompt. */
@NullMarked
package dev.pintail.cli.session;

import org.jspecify.annotations.NullMarked;
