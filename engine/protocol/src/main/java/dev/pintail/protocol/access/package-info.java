/** Who may use a service: identities, keys, tenants and the audit log. */
@NullMarked
package dev.pintail.protocol.access;

import org.jspecify.annotations.NullMarked;
