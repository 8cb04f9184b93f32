package dev.pintail.e2e.golden;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The statements that Spark ran in one session.
 *
 * @param name its path below {@code sql-tests/inputs}, without {@code .sql}
 * @param settings what Spark's suite sets before the first statement, in order
 */
record GoldenFile(String name, Map<String, String> settings, List<GoldenQuery> queries) {
    private static final Pattern SETTING = Pattern.compile("(?m)^--SET (.*)");
    private static final Pattern HEADING = Pattern.compile("-- !query.*\n");

    /** The results hold every statement, imported ones too, so only the settings come from the input. */
    static GoldenFile parse(String name, String input, String results) {
        String[] parts = HEADING.split(results, -1);
        List<GoldenQuery> queries = IntStream.rangeClosed(1, parts.length / 3)
                .mapToObj(position -> new GoldenQuery(
                        name,
                        position,
                        parts[3 * position - 2].trim(),
                        parts[3 * position - 1].trim(),
                        parts[3 * position].stripTrailing()))
                .toList();
        return new GoldenFile(name, settings(name, input), queries);
    }

    private static Map<String, String> settings(String name, String input) {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("spark.sql.session.timeZone", "America/Los_Angeles");
        // Spark turns this on whenever it is being tested.
        settings.put("spark.sql.timestampNanosTypes.enabled", "true");
        if (name.startsWith("postgreSQL/")) {
            settings.put("spark.sql.legacy.interval.enabled", "true");
        }
        SETTING.matcher(input)
                .results()
                .flatMap(line -> Stream.of(line.group(1).split(",")))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> settings.put(pair[0].strip(), pair[1].strip()));
        return settings;
    }
}
