/** Decides what runs where and when: events in, commands out, and no I/O. */
@NullMarked
package dev.pintail.scheduler;

import org.jspecify.annotations.NullMarked;
