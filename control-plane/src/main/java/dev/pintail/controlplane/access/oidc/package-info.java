/** Bearer tokens of an OpenID Connect issuer. A service that names no issuer loads none of its library. */
@NullMarked
package dev.pintail.controlplane.access.oidc;

import org.jspecify.annotations.NullMarked;
