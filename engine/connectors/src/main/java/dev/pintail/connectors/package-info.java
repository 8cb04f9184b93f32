/** The way in to every format: tables for planning, scans and sinks for tasks. */
@NullMarked
package dev.pintail.connectors;

import org.jspecify.annotations.NullMarked;
