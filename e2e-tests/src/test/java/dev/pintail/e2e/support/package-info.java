/** What the tests share: one server, one S3 server and one copy of the data. */
@NullMarked
package dev.pintail.e2e.support;

import org.jspecify.annotations.NullMarked;
