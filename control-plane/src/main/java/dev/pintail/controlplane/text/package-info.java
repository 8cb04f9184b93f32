/** Cuts users' text down to what a record, a span or a page holds. */
@NullMarked
package dev.pintail.controlplane.text;

import org.jspecify.annotations.NullMarked;
