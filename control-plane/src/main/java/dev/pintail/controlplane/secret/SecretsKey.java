package dev.pintail.controlplane.secret;

import dev.pintail.controlplane.home.Home;
import dev.pintail.controlplane.setting.Variables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.util.Optional;

/** Where the key that encrypts secrets comes from, which is never the database. */
@FunctionalInterface
public interface SecretsKey {
    String VARIABLE = "PINTAIL_SECRETS_KEY";
    int SHORTEST = 32;

    /** Asked for only when a value is stored or used. */
    String text();

    /** Throws a {@link PintailException} if the variable is wrong. */
    static SecretsKey from(Variables variables, Home home) {
        Optional<String> given = variables.text(VARIABLE).map(String::strip);
        if (given.isPresent()) {
            if (given.get().length() < SHORTEST) {
                throw new PintailException(
                        ErrorCode.INVALID_REQUEST,
                        VARIABLE + " must have at least " + SHORTEST
                                + " random characters. Make one with: openssl rand -hex 32");
            }
            return given::get;
        }
        return variables.text("PINTAIL_DATABASE_URL").isPresent() ? SecretsKey::none : () -> generated(home);
    }

    private static String none() {
        throw new PintailException(
                ErrorCode.UNSUPPORTED,
                "This service has no key for secrets. With PostgreSQL, start every replica with the same " + VARIABLE);
    }

    private static String generated(Home home) {
        try {
            return home.secretsKey().secret();
        } catch (IOException e) {
            throw new PintailException(ErrorCode.SERVICE_UNAVAILABLE, "Cannot use the home's key for secrets: " + e, e);
        }
    }
}
