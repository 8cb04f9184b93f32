package dev.pintail.controlplane.rest;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The parameters of a request's query, each read as its type or refused by name. */
record Parameters(Exchange exchange) {
    private static final int DEFAULT_PAGE = 50;
    private static final int LARGEST_PAGE = 1000;

    int pageSize() {
        return number("limit", 1, LARGEST_PAGE).orElse(DEFAULT_PAGE);
    }

    Optional<Integer> number(String name, int least, int most) {
        return largeNumber(name, least, most).map(Long::intValue);
    }

    Optional<Long> largeNumber(String name, long least, long most) {
        return exchange.parameter(name).map(text -> {
            long value = text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
            if (value < least || value > most) {
                throw Refusal.badRequest(String.format(
                        Locale.ROOT, "'%s' must be a number from %d to %d, not '%s'", name, least, most, text));
            }
            return value;
        });
    }

    Optional<LocalDate> day(String name) {
        return exchange.parameter(name).map(text -> {
            try {
                return LocalDate.parse(text);
            } catch (DateTimeParseException e) {
                throw Refusal.badRequest("'" + name + "' must be a day, such as 2030-01-31, not '" + text + "'");
            }
        });
    }

    /** The name of one of the constants, in any case. */
    <T extends Enum<T>> Optional<T> choice(String name, Class<T> type) {
        return exchange.parameter(name).map(text -> constant(name, type, text));
    }

    /** The names of any of the constants, with commas between. */
    <T extends Enum<T>> Set<T> choices(String name, Class<T> type) {
        return exchange.parameter(name).stream()
                .flatMap(Pattern.compile(",")::splitAsStream)
                .map(text -> constant(name, type, text))
                .collect(Collectors.toSet());
    }

    private static <T extends Enum<T>> T constant(String name, Class<T> type, String text) {
        Set<T> all = EnumSet.allOf(type);
        return all.stream()
                .filter(constant -> constant.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> Refusal.badRequest("'" + name + "' must be one of "
                        + all.stream()
                                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                                .collect(Collectors.joining(", "))
                        + ", not '" + text + "'"));
    }
}
