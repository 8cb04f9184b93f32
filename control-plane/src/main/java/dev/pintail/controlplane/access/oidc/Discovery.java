package dev.pintail.controlplane.access.oidc;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.text.ParseException;
import java.time.Duration;
import java.util.Map;

/** Fetches an issuer's keys by way of its discovery document. */
final class Discovery implements ResourceRetriever {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int LARGEST_DOCUMENT = 1 << 20;

    /** How long a key that the issuer has withdrawn may still be trusted. */
    private static final Duration KEPT = Duration.ofMinutes(5);

    /** The same, while the issuer cannot be reached. */
    private static final Duration KEPT_IN_OUTAGE = Duration.ofHours(1);

    /** A token with an unknown key has the keys fetched again, but at most twice in this time. */
    private static final Duration SPACING = Duration.ofSeconds(10);

    private final ResourceRetriever web =
            new DefaultResourceRetriever((int) PATIENCE.toMillis(), (int) PATIENCE.toMillis(), LARGEST_DOCUMENT);
    private final String issuer;

    private Discovery(String issuer) {
        this.issuer = issuer;
    }

    /** Nothing is fetched until a key is asked for, so an issuer that is down does not stop the service's start. */
    static JWKSource<SecurityContext> keysOf(String issuer) {
        try {
            URL document = URI.create(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration")
                    .toURL();
            return JWKSourceBuilder.create(document, new Discovery(issuer))
                    .cache(KEPT.toMillis(), PATIENCE.multipliedBy(4).toMillis())
                    .refreshAheadCache(false)
                    .rateLimited(SPACING.toMillis())
                    .outageTolerant(KEPT_IN_OUTAGE.toMillis())
                    .build();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Resource retrieveResource(URL document) throws IOException {
        try {
            Map<String, Object> fields =
                    JSONObjectUtils.parse(web.retrieveResource(document).getContent());
            if (!issuer.equals(fields.get("issuer"))) {
                throw new IOException("its discovery document is that of the issuer " + fields.get("issuer"));
            }
            URI keys = JSONObjectUtils.getURI(fields, "jwks_uri");
            if (keys == null || !OidcSettings.isSafe(keys)) {
                throw new IOException("its discovery document has no https URL as its jwks_uri");
            }
            return web.retrieveResource(keys.toURL());
        } catch (ParseException e) {
            throw new IOException("its discovery document is malformed", e);
        }
    }
}
