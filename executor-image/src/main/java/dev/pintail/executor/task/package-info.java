/** Runs task attempts: readies their inputs, drives the kernel and delivers their outputs. */
@NullMarked
package dev.pintail.executor.task;

import org.jspecify.annotations.NullMarked;
