package dev.pintail.protocol.secret;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.Map;

/** The values of the secrets that one job names. They do not show in {@link #toString()}. */
public record SecretValues(Map<String, String> byName) {
    public static final SecretValues NONE = new SecretValues(Map.of());

    /**
     * One of the values.
     *
     * @throws PintailException {@code ACCESS_DENIED} if the job does not name the secret, whether or not there is one
     */
    public String value(SecretName name) {
        String value = byName.get(name.text());
        if (value == null) {
            throw new PintailException(
                    ErrorCode.ACCESS_DENIED,
                    "The secret '" + name
                            + "' cannot be read here. It is given to the functions of a job that captures its handle, and to a detached program that was started with --secret "
                            + name);
        }
        return value;
    }

    @Override
    public String toString() {
        return "SecretValues" + byName.keySet();
    }
}
