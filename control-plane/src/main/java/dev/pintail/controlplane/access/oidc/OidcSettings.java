package dev.pintail.controlplane.access.oidc;

import com.fasterxml.jackson.core.JsonPointer;
import com.google.common.net.InetAddresses;
import dev.pintail.controlplane.setting.Variables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.net.URI;
import java.util.Optional;

/**
 * Whose tokens are trusted, and what their claims mean.
 *
 * @param issuer exactly as its tokens spell it
 * @param adminRole the value of the role claim that makes an admin
 */
public record OidcSettings(
        String issuer,
        String audience,
        JsonPointer userClaim,
        JsonPointer tenantClaim,
        JsonPointer roleClaim,
        String adminRole) {

    /** Empty if no issuer is named. Throws a {@link PintailException} that names the first variable that is wrong. */
    public static Optional<OidcSettings> from(Variables variables) {
        return variables
                .read(
                        "PINTAIL_OIDC_ISSUER",
                        "an https URL, or an http one on loopback, with no query",
                        URI::create,
                        url -> isSafe(url) && url.getQuery() == null && url.getFragment() == null)
                .map(issuer -> new OidcSettings(
                        issuer.toString(),
                        variables
                                .text("PINTAIL_OIDC_AUDIENCE")
                                .orElseThrow(
                                        () -> new PintailException(
                                                ErrorCode.INVALID_REQUEST,
                                                "PINTAIL_OIDC_ISSUER needs PINTAIL_OIDC_AUDIENCE, or a token for any other service would be let in")),
                        claim(variables.text("PINTAIL_OIDC_USER_CLAIM").orElse("sub")),
                        claim(variables.text("PINTAIL_OIDC_TENANT_CLAIM").orElse("tenant")),
                        claim(variables.text("PINTAIL_OIDC_ROLE_CLAIM").orElse("roles")),
                        variables.text("PINTAIL_OIDC_ADMIN_ROLE").orElse("pintail-admin")));
    }

    /** Whether no one on the network can change what is fetched from there. */
    static boolean isSafe(URI url) {
        String host = url.getHost();
        return host != null
                && ("https".equals(url.getScheme()) || ("http".equals(url.getScheme()) && isLoopback(host)));
    }

    private static boolean isLoopback(String host) {
        return host.equals("localhost")
                || (InetAddresses.isUriInetAddress(host)
                        && InetAddresses.forUriString(host).isLoopbackAddress());
    }

    /** A name may hold dots and slashes, as a URL does, so only a leading slash marks a path. */
    private static JsonPointer claim(String text) {
        return text.startsWith("/")
                ? JsonPointer.compile(text)
                : JsonPointer.empty().appendProperty(text);
    }
}
