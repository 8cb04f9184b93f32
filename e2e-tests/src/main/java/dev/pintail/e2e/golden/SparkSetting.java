package dev.pintail.e2e.golden;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is known of one of Spark's settings, for when Pintail refuses it. One that is not listed may affect anything.
 *
 * @param standard its default value, in lower case
 * @param reach found in the statement, schema or output of every query that it can affect
 */
record SparkSetting(String standard, Pattern reach) {
    private static final SparkSetting UNKNOWN = new SparkSetting("", Pattern.compile(""));
    private static final Map<String, SparkSetting> LISTED = Listing.lines("settings.txt").stream()
            .map(line -> line.split(" +", 3))
            .collect(Collectors.toMap(
                    fields -> fields[0].toLowerCase(Locale.ROOT),
                    fields -> new SparkSetting(fields[1], Pattern.compile(fields[2], Pattern.CASE_INSENSITIVE))));

    static SparkSetting named(String key) {
        return LISTED.getOrDefault(key.replaceFirst("^spark\\.sql\\.", ""), UNKNOWN);
    }

    boolean reaches(GoldenQuery query) {
        return Stream.of(query.sql(), query.schema(), query.output())
                .anyMatch(text -> reach.matcher(text).find());
    }
}
