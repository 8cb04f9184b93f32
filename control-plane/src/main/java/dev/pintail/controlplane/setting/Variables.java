package dev.pintail.controlplane.setting;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.time.DateTimeException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Environment variables. One that is set to nothing counts as unset. A wrong one is refused with a {@link
 * PintailException} that names it.
 */
public record Variables(Map<String, String> environment) {
    public Optional<String> text(String name) {
        return Optional.ofNullable(environment.get(name)).filter(text -> !text.isBlank());
    }

    /**
     * Reads a variable that holds no secret, since a wrong value is repeated.
     *
     * @param expected what follows "must be" in the refusal
     */
    public <T> Optional<T> read(String name, String expected, Function<String, T> parser) {
        return read(name, expected, parser, _ -> true);
    }

    public <T> Optional<T> read(String name, String expected, Function<String, T> parser, Predicate<T> valid) {
        try {
            return text(name)
                    .map(text ->
                            Optional.of(parser.apply(text)).filter(valid).orElseThrow(IllegalArgumentException::new));
        } catch (IllegalArgumentException | DateTimeException | PintailException e) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    name + " must be " + expected + ", not '" + environment.get(name) + "'",
                    e);
        }
    }

    public Optional<DataSize> size(String name, DataSize smallest) {
        return read(
                name,
                "a size of at least " + smallest + ", such as 4g",
                DataSize::parse,
                size -> !smallest.exceeds(size));
    }

    /** Ignores case, and returns the choice as it is spelt here. */
    public Optional<String> choice(String name, String... choices) {
        return read(
                name,
                "one of " + String.join(", ", choices),
                text -> Stream.of(choices)
                        .filter(text::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(IllegalArgumentException::new));
    }

    /** Leaves out the values. */
    @Override
    public String toString() {
        return environment.keySet().toString();
    }
}
