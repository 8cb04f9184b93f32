/** Generates TPC-H and runs its queries. */
@NullMarked
package dev.pintail.cli.demo;

import org.jspecify.annotations.NullMarked;
