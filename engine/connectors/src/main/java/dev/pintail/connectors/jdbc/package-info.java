/** Reads and writes PostgreSQL. Only executors connect to it. */
@NullMarked
package dev.pintail.connectors.jdbc;

import org.jspecify.annotations.NullMarked;
