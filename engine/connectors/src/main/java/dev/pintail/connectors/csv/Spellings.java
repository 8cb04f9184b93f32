package dev.pintail.connectors.csv;

import dev.pintail.connectors.text.ValueParser;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The spellings that all of one column's values so far are in. */
final class Spellings {
    /** Such as a telephone number or an IP address. */
    private static final Pattern CODE = Pattern.compile("\\d{3}([ .]\\d{3}){2,5}");

    /** Such as {@code 10,20}, which may as well be two numbers as one. */
    private static final Pattern LIST = Pattern.compile("\\s*-?\\d+(,\\d+)?\\s*");

    private final Set<Spelling> possible = EnumSet.noneOf(Spelling.class);
    private final ValueParser parser;
    private Optional<Value> disputed = Optional.empty();
    private boolean unusual;
    private long values;
    private long codes;
    private long lists;

    /**
     * A value and where it is.
     *
     * @param line counted from the offset in the file
     */
    record Value(String text, String file, long offset, long line) {}

    Spellings(Set<Spelling> candidates, ValueParser parser) {
        this.possible.addAll(candidates);
        this.parser = parser;
    }

    void see(Value value) {
        if (possible.isEmpty() || value.text().isEmpty()) {
            return;
        }
        values++;
        codes += CODE.matcher(value.text()).matches() ? 1 : 0;
        lists += LIST.matcher(value.text()).matches() ? 1 : 0;
        Map<Spelling, String> readings = new EnumMap<>(Spelling.class);
        possible.forEach(
                spelling -> spelling.plain(value.text(), parser).ifPresent(plain -> readings.put(spelling, plain)));
        possible.retainAll(readings.keySet());
        unusual |= readings.values().stream().anyMatch(plain -> !plain.equals(value.text()));
        if (disputed.isEmpty()
                && readings.entrySet().stream()
                        .anyMatch(one -> !one.getValue()
                                .equals(readings.getOrDefault(one.getKey().rival(), one.getValue())))) {
            disputed = Optional.of(value);
        }
    }

    /** Takes in what was seen of the values that come next. */
    void join(Set<Spelling> stillPossible, Optional<Value> firstDisputed) {
        possible.retainAll(stillPossible);
        disputed = disputed.or(() -> firstDisputed);
    }

    Set<Spelling> possible() {
        return possible;
    }

    /** The first value that two rivals both read, and differently. */
    Optional<Value> disputed() {
        return disputed;
    }

    /** Whether the values may be numbers by their spelling, but all look like codes. */
    boolean sawOnlyCodes() {
        return values > 0 && codes == values;
    }

    /** Whether every value may be a list of whole numbers. */
    boolean sawOnlyLists() {
        return lists == values;
    }

    /** Whether any value was read as other than its text. */
    boolean sawUnusual() {
        return unusual;
    }
}
