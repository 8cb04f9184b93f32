/** What programs import: sessions, DataFrames and Datasets. */
@NullMarked
package dev.pintail.sdk;

import org.jspecify.annotations.NullMarked;
