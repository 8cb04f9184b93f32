/** The record of jobs, in SQLite or PostgreSQL. */
@NullMarked
package dev.pintail.controlplane.store;

import org.jspecify.annotations.NullMarked;
