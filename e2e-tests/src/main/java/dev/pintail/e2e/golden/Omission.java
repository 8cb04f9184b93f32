package dev.pintail.e2e.golden;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Why a file is not run. */
enum Omission {
    FUNCTIONS("Python or Scala functions", "(udf|udaf|udtf)/.*"),
    NON_ANSI("non-ANSI mode", "nonansi/.*|timestampNTZ/(timestamp|datetime-special)"),
    PLANS("EXPLAIN's text", "explain.*"),
    SETTINGS(
            "Spark's own settings",
            ".*-legacy|cte-nonlegacy|timestampNTZ/.*|binary_.*|keywords-enforced|double-quoted-identifiers-enabled"
                    + "|parse-query-correctness-old-behavior|grouping_set_grand_total_disabled|non-excludable-rule"
                    + "|query_regex_column|view-conf|view-schema-binding-config");

    private final String subject;
    private final Pattern names;

    Omission(String subject, String names) {
        this.subject = subject;
        this.names = Pattern.compile(names);
    }

    static Optional<Omission> of(GoldenFile file) {
        return Stream.of(values())
                .filter(omission -> omission.names.matcher(file.name()).matches())
                .findFirst();
    }

    /** What such files test. */
    String subject() {
        return subject;
    }
}
