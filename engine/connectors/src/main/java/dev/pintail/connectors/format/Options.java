package dev.pintail.connectors.format;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.dataset.SaveRules;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The options that a user gave for a format. Keys are in lower case. */
public final class Options {
    /** The option of any write that limits the rows in a file. */
    public static final String ROWS_PER_FILE = "maxRecordsPerFile";

    private static final String OVERWRITE_SCOPE = "partitionOverwriteMode";

    /** The session gives every read and write its zone, which formats that hold instants have no use for. */
    private static final String TIME_ZONE = "timeZone";

    private final String purpose;
    private final Map<String, String> values;

    /**
     * Refuses any option that is not honoured, since ignoring one would give other rows than Spark does.
     *
     * @param purpose completes "the option is not supported for", such as {@code reading CSV}
     */
    public Options(String purpose, Map<String, String> values, List<String> honoured) {
        this(purpose, values);
        for (String key : new TreeSet<>(values.keySet())) {
            if (!key.equalsIgnoreCase(TIME_ZONE) && honoured.stream().noneMatch(key::equalsIgnoreCase)) {
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "The option '%s' is not supported for %s. Supported options: %s"
                                .formatted(key, purpose, honoured.isEmpty() ? "none" : String.join(", ", honoured)));
            }
        }
    }

    private Options(String purpose, Map<String, String> values) {
        this.purpose = purpose;
        this.values = values;
    }

    /** The options of a write, which may hold those of the commit beside the format's own. */
    public static Options ofWrite(String purpose, Map<String, String> values, List<String> honoured) {
        return new Options(
                purpose,
                values,
                Stream.concat(honoured.stream(), Stream.of(OVERWRITE_SCOPE, ROWS_PER_FILE))
                        .toList());
    }

    /** Which partitions a write with these options replaces, if it overwrites. */
    public static SaveRules.Scope overwriteScope(Map<String, String> values) {
        Options options = new Options("writing", values);
        if (options.text(OVERWRITE_SCOPE).isEmpty()) {
            return SaveRules.Scope.UNSTATED;
        }
        return options.choice(OVERWRITE_SCOPE, "static", "dynamic").equals("static")
                ? SaveRules.Scope.STATIC
                : SaveRules.Scope.DYNAMIC;
    }

    /** The zone of times that name none. */
    public static ZoneId zone(Map<String, String> values) {
        Options options = unchecked(values);
        try {
            return ZoneId.of(options.text(TIME_ZONE).orElse("UTC"), ZoneId.SHORT_IDS)
                    .normalized();
        } catch (DateTimeException e) {
            throw options.invalid(TIME_ZONE, "a region such as Europe/Paris or an offset such as +01:00");
        }
    }

    /** Options that have been checked already, or of which only some are of interest. */
    public static Options unchecked(Map<String, String> values) {
        return new Options("files", values);
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name.toLowerCase(Locale.ROOT)));
    }

    /** Whether an option that is false by default is true. */
    public boolean flag(String name) {
        return choice(name, "false", "true").equals("true");
    }

    /** The option's value, in lower case, which must be the default or one of the others. */
    public String choice(String name, String byDefault, String... others) {
        List<String> choices =
                Stream.concat(Stream.of(byDefault), Stream.of(others)).toList();
        String value = text(name).orElse(byDefault).toLowerCase(Locale.ROOT);
        if (!choices.contains(value)) {
            throw invalid(name, String.join(" or ", choices));
        }
        return value;
    }

    public long number(String name, long byDefault) {
        try {
            return text(name).map(Long::parseLong).orElse(byDefault);
        } catch (NumberFormatException e) {
            throw invalid(name, "a whole number");
        }
    }

    public PintailException invalid(String name, String expected) {
        return new PintailException(
                ErrorCode.UNSUPPORTED,
                "For %s, the option '%s' must be %s, not '%s'"
                        .formatted(purpose, name, expected, text(name).orElse("")));
    }
}
