/** Takes a job from its request to its outcome: plans it, runs its stages, commits. */
@NullMarked
package dev.pintail.controlplane.driver;

import org.jspecify.annotations.NullMarked;
