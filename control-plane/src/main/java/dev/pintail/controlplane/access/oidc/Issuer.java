package dev.pintail.controlplane.access.oidc;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.access.Identity;
import dev.pintail.protocol.access.Role;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.text.ParseException;
import java.time.InstantSource;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Checks the signed tokens of one issuer, and says who they stand for. Thread-safe. */
public final class Issuer {
    private static final Logger LOG = Logger.getLogger(Issuer.class);
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Pattern USER = Pattern.compile("[^\\p{C}\\p{Zl}\\p{Zp}]{1,256}");

    /** Only those with a public key: under a shared one, anyone who has the issuer's keys could sign. */
    private static final Set<JWSAlgorithm> ALGORITHMS = Set.of(
            JWSAlgorithm.RS256,
            JWSAlgorithm.RS384,
            JWSAlgorithm.RS512,
            JWSAlgorithm.PS256,
            JWSAlgorithm.PS384,
            JWSAlgorithm.PS512,
            JWSAlgorithm.ES256,
            JWSAlgorithm.ES384,
            JWSAlgorithm.ES512);

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
    private final OidcSettings settings;
    private final Tenants tenants;

    public Issuer(OidcSettings settings, Tenants tenants, InstantSource clock) {
        this.settings = settings;
        this.tenants = tenants;
        processor.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(ALGORITHMS, Discovery.keysOf(settings.issuer())));
        JWTClaimsSet fromIssuer =
                new JWTClaimsSet.Builder().issuer(settings.issuer()).build();
        processor.setJWTClaimsSetVerifier(
                new DefaultJWTClaimsVerifier<>(settings.audience(), fromIssuer, Set.of("exp")) {
                    @Override
                    @SuppressWarnings("JavaUtilDate") // The library's type.
                    protected Date currentTime() {
                        return Date.from(clock.instant());
                    }
                });
    }

    public String url() {
        return settings.issuer();
    }

    /**
     * Checks a token's signature, issuer, audience and times, allowing the clocks to differ by a minute.
     *
     * @throws PintailException if the issuer's keys cannot be had
     */
    public Verdict verify(String token) {
        try {
            return identify(processor.process(SignedJWT.parse(token), null));
        } catch (ParseException e) {
            return new Verdict.Refused("That is not this service's token, one of its keys nor a signed JWT");
        } catch (RateLimitReachedException e) {
            return new Verdict.Refused("The JWT is signed with a key that the service has not had from its issuer");
        } catch (KeySourceException e) {
            String message = "Cannot fetch the keys of the issuer " + url() + ": "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage();
            LOG.warn(message);
            throw new PintailException(ErrorCode.SERVICE_UNAVAILABLE, message, e);
        } catch (BadJOSEException | JOSEException e) {
            return new Verdict.Refused("The JWT is not valid: " + e.getMessage());
        }
    }

    private Verdict identify(JWTClaimsSet verified) {
        JsonNode claims = MAPPER.valueToTree(verified.toJSONObject());
        String user = claims.at(settings.userClaim()).asText("");
        if (!USER.matcher(user).matches()) {
            return new Verdict.Refused("The JWT's claim " + settings.userClaim()
                    + " must name the user, in up to 256 printable characters");
        }
        List<String> named = texts(claims, settings.tenantClaim())
                .filter(name -> tenants.find(name).isPresent())
                .distinct()
                .toList();
        if (named.size() != 1) {
            return new Verdict.Refused(
                    "The JWT's claim " + settings.tenantClaim() + " must name one declared tenant, and names "
                            + (named.isEmpty() ? "none" : String.join(" and ", named)));
        }
        Role role = texts(claims, settings.roleClaim()).anyMatch(settings.adminRole()::equals) ? Role.ADMIN : Role.USER;
        return new Verdict.Accepted(new Identity(
                "oidc:" + user,
                named.getFirst(),
                role,
                verified.getExpirationTime().toInstant()));
    }

    /** A claim may be one string or a list of them. */
    private static Stream<String> texts(JsonNode claims, JsonPointer claim) {
        JsonNode value = claims.at(claim);
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(JsonNode::isTextual)
                .map(JsonNode::textValue);
    }

    /** What a token comes to. */
    public sealed interface Verdict {
        /** It is good, and stands for this identity until that expires. */
        record Accepted(Identity identity) implements Verdict {}

        /** It is not, for a reason that its bearer may be told. */
        record Refused(String reason) implements Verdict {}
    }
}
