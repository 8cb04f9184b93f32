/** The unresolved DAG that every front end builds. */
@NullMarked
package dev.pintail.protocol.dag;

import org.jspecify.annotations.NullMarked;
