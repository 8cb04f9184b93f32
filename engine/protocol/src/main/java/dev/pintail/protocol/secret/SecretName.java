package dev.pintail.protocol.secret;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.Serializable;
import java.util.regex.Pattern;

/** What a tenant calls one of its secrets. In JSON it is that text. */
public record SecretName(@JsonValue String text) implements Serializable {
    private static final Pattern FORM = Pattern.compile("[A-Za-z0-9][\\w.-]{0,62}");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public SecretName {
        if (!FORM.matcher(text).matches()) {
            // The text is not repeated, since it may be a value that was typed in the name's place.
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "A secret's name has up to 63 letters, digits, '_', '.' and '-', and starts with a letter or digit");
        }
    }

    /** The failure of whatever needs this secret when the tenant has none of the name. */
    public PintailException missing() {
        return new PintailException(
                ErrorCode.NOT_FOUND, "There is no secret '" + text + "'. Set it with: pintail secrets set " + text);
    }

    @Override
    public String toString() {
        return text;
    }
}
