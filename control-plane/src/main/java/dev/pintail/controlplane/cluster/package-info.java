/** Runs the stages of jobs on executors: the scheduler, wired to processes and sockets. */
@NullMarked
package dev.pintail.controlplane.cluster;

import org.jspecify.annotations.NullMarked;
