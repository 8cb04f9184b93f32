/** How executors and programs come to trust the service that started them. */
@NullMarked
package dev.pintail.protocol.tls;

import org.jspecify.annotations.NullMarked;
