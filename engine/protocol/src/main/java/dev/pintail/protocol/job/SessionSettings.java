package dev.pintail.protocol.job;

import dev.pintail.protocol.type.TimeType;
import dev.pintail.protocol.type.Zones;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code SET} and {@code RESET} have made of a session's settings. The service keeps none, so they are found among
 * the definitions that a job brings, in the spelling of {@link #setting} and {@link #reset}.
 *
 * @param stated the values that have been set, by Spark's key
 */
public record SessionSettings(Map<String, String> stated) {
    public static final String TIME_ZONE = "spark.sql.session.timeZone";
    public static final String OVERWRITE_MODE = "spark.sql.sources.partitionOverwriteMode";
    public static final String NANOSECONDS = "spark.sql.timestampNanosTypes.enabled";
    public static final String RESET_ALL = "RESET";

    private static final Pattern DEFINITION =
            Pattern.compile("SET (?<key>[\\w.]+) ?=(?<value>.*)|RESET(?: (?<reset>[\\w.]+))?", Pattern.DOTALL);

    /** The settings after these definitions, of which those about other things are passed over. */
    public static SessionSettings of(List<String> definitions) {
        return new SessionSettings(Map.of()).after(definitions);
    }

    public SessionSettings after(String definition) {
        return after(List.of(definition));
    }

    private SessionSettings after(List<String> definitions) {
        Map<String, String> changed = new TreeMap<>(stated);
        definitions.stream().map(DEFINITION::matcher).filter(Matcher::matches).forEachOrdered(parts -> {
            if (parts.group("key") != null) {
                changed.put(parts.group("key"), parts.group("value").strip());
            } else if (parts.group("reset") != null) {
                changed.remove(parts.group("reset"));
            } else {
                changed.clear();
            }
        });
        return new SessionSettings(Collections.unmodifiableMap(changed));
    }

    public static boolean isSetting(String definition) {
        return DEFINITION.matcher(definition).matches();
    }

    /** The definition that gives a key a value. */
    public static String setting(String key, String value) {
        return "SET " + key + " = " + value;
    }

    /** The definition that gives a key its default again. */
    public static String reset(String key) {
        return RESET_ALL + " " + key;
    }

    /** The zone in which timestamps are read, taken apart and shown. */
    public ZoneId timeZone() {
        return Zones.named(stated.getOrDefault(TIME_ZONE, Zones.UTC.getId()));
    }

    /** The most digits of a second's fraction that a timestamp literal keeps. */
    public int literalPrecision() {
        return (Boolean.parseBoolean(stated.get(NANOSECONDS)) ? TimeType.NANOS : TimeType.MICROS).precision();
    }

    /** {@code static} or {@code dynamic}, if the session has said which. */
    public Optional<String> overwriteMode() {
        return Optional.ofNullable(stated.get(OVERWRITE_MODE)).map(mode -> mode.toLowerCase(Locale.ROOT));
    }

    /** A read's options, whose keys are in lower case, with the session's choice for each that they leave open. */
    public Map<String, String> forRead(Map<String, String> options) {
        Map<String, String> completed = new TreeMap<>(options);
        if (!timeZone().equals(Zones.UTC)) {
            completed.putIfAbsent("timezone", timeZone().getId());
        }
        return completed;
    }

    /** As {@link #forRead}, for a write. */
    public Map<String, String> forWrite(Map<String, String> options) {
        Map<String, String> completed = new TreeMap<>(forRead(options));
        overwriteMode().ifPresent(mode -> completed.putIfAbsent("partitionoverwritemode", mode));
        return completed;
    }
}
