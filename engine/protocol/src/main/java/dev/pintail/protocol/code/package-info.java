/** Users' Java code, as the parts that never load it refer to it. */
@NullMarked
package dev.pintail.protocol.code;

import org.jspecify.annotations.NullMarked;
