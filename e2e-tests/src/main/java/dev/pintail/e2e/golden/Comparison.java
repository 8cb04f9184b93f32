package dev.pintail.e2e.golden;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.pintail.e2e.answers.Tolerance;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds rows to Spark's. Beyond what Spark's own suite allows, rows may come in any order that the statement leaves open,
 * and a floating-point sum need only agree in 12 significant digits.
 */
final class Comparison {
    private static final Pattern SUMS = Pattern.compile(
            "(?i)\\b((try_)?(sum|avg)|mean|std\\w*|var_\\w+|variance|corr|covar_\\w+|regr_\\w+|skewness|kurtosis)\\s*\\(");

    private static final int ROWS_SHOWN = 6;

    private final GoldenQuery query;
    private final Table ours;
    private final Function<String, Optional<Table>> service;
    private final boolean sums;

    /** The service answers variants of the statement, in the same session. */
    Comparison(GoldenQuery query, Table ours, Function<String, Optional<Table>> service) {
        this.query = query;
        this.ours = ours;
        this.service = service;
        this.sums = SUMS.matcher(query.sql()).find();
    }

    /** How the rows differ, if they do. */
    Optional<String> difference() {
        List<String> rows = ours.lines(query.sql());
        Optional<Sort> sort = Sort.of(query.sql());
        if (isSparks(sort.isPresent() ? rows.stream() : rows.stream().sorted())) {
            return Optional.empty();
        }
        List<String> actual = comparable(rows);
        List<String> expected = comparable(untrimmed(rows));
        Multiset<String> missing = Multisets.difference(HashMultiset.create(expected), HashMultiset.create(actual));
        Multiset<String> extra = Multisets.difference(HashMultiset.create(actual), HashMultiset.create(expected));
        if (!missing.isEmpty() || !extra.isEmpty()) {
            return Optional.of(show("only in Spark", missing) + "\n" + show("only here", extra));
        }
        if (sort.isEmpty() || actual.equals(expected) || differOnlyInTies(sort.get(), expected, actual)) {
            return Optional.empty();
        }
        return Optional.of(show("in Spark's order", expected) + "\n" + show("in our order", actual));
    }

    private boolean isSparks(Stream<String> rows) {
        return rows.collect(Collectors.joining("\n")).stripTrailing().equals(query.output());
    }

    /** Spark's lines, with the white space that its suite cut from the end of the last. */
    private List<String> untrimmed(List<String> rows) {
        List<String> lines = new ArrayList<>(
                query.output().isEmpty() ? List.of() : List.of(query.output().split("\n", -1)));
        if (!lines.isEmpty() && !rows.contains(lines.get(lines.size() - 1))) {
            String last = lines.remove(lines.size() - 1);
            lines.add(rows.stream()
                    .filter(row -> row.stripTrailing().equals(last))
                    .findFirst()
                    .orElse(last));
        }
        rows.stream()
                .filter(String::isBlank)
                .skip(lines.stream().filter(String::isBlank).count())
                .forEach(lines::add);
        return lines;
    }

    private List<String> comparable(List<String> rows) {
        return rows.stream()
                .flatMap(row -> Stream.of(row.split("\n", -1)))
                .map(line -> sums ? rounded(line) : line)
                .toList();
    }

    private String rounded(String line) {
        String[] values = line.split("\t", -1);
        for (int column = 0; column < Math.min(values.length, ours.fields().size()); column++) {
            if (ours.fields().get(column).type() == Primitive.DOUBLE) {
                values[column] = Tolerance.rounded(values[column]);
            }
        }
        return String.join("\t", values);
    }

    /**
     * Breaking ties first one way and then the other shows which rows tie: a run of them ends where both orders have
     * passed the same rows. By then Spark's order and ours must have passed those too.
     */
    private boolean differOnlyInTies(Sort sort, List<String> expected, List<String> actual) {
        List<String> up = variant(sort.withTiesBroken(ours.fields().size(), "ASC"));
        List<String> down = variant(sort.withTiesBroken(ours.fields().size(), "DESC"));
        if (up.size() != actual.size() || down.size() != actual.size()) {
            return false;
        }
        int start = 0;
        for (int end = 1; end <= actual.size(); end++) {
            Multiset<String> run = HashMultiset.create(up.subList(start, end));
            if (run.equals(HashMultiset.create(down.subList(start, end)))) {
                if (!run.equals(HashMultiset.create(expected.subList(start, end)))
                        || !run.equals(HashMultiset.create(actual.subList(start, end)))) {
                    return false;
                }
                start = end;
            }
        }
        // A limit may have cut the last run short.
        return true;
    }

    private List<String> variant(String sql) {
        return service.apply(sql).map(table -> comparable(table.lines(sql))).orElse(List.of());
    }

    private static String show(String title, Collection<String> rows) {
        return rows.size() + " " + title + ":"
                + rows.stream().limit(ROWS_SHOWN).map(row -> "\n  " + row).collect(Collectors.joining());
    }
}
