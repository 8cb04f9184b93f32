package dev.pintail.e2e.golden;

import dev.pintail.e2e.golden.GoldenQuery.Kind;
import dev.pintail.e2e.golden.Verdict.Grade;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a run of golden files found, as text. */
public final class Report {
    private static final int LONGEST_TEXT = 1500;

    private final List<GoldenFile> files;
    private final List<Verdict> verdicts;

    Report(List<GoldenFile> files, List<Verdict> verdicts) {
        this.files = files;
        this.verdicts = verdicts;
    }

    /** Each query that is wrong, or met a fault, or is listed as right and no longer is. */
    public List<String> problems() {
        RightList listed = RightList.recorded();
        return describe(verdict -> verdict.grade() == Grade.WRONG
                || verdict.grade() == Grade.FAULT
                || (verdict.grade() != Grade.RIGHT && listed.contains(verdict.query())));
    }

    /** Each query that Spark answers and Pintail does not. */
    List<String> refusals() {
        return describe(Report::isShortfall);
    }

    /** The counts, and the files that were left out. */
    public String summary() {
        Stream<String> counts = Stream.of(
                count("Succeed in Spark", kind -> kind != Kind.FAILURE),
                count("  with rows", kind -> kind == Kind.ROWS),
                count("  as commands", kind -> kind == Kind.COMMAND),
                count("Fail in Spark", kind -> kind == Kind.FAILURE));
        return Stream.concat(counts, Stream.of(Omission.values()).flatMap(omission -> leftOut(omission).stream()))
                .collect(Collectors.joining("\n"));
    }

    String refusalsByCause(int most) {
        return ranking(Verdict::cause, most);
    }

    String refusalsByFile(int most) {
        return ranking(verdict -> verdict.query().file(), most);
    }

    /** The list to check in. It leaves out those that fail in Spark, since no list is needed to see one succeed. */
    List<String> rightList() {
        return RightList.of(verdicts.stream()
                        .filter(verdict -> verdict.grade() == Grade.RIGHT)
                        .map(Verdict::query)
                        .filter(query -> query.kind() != Kind.FAILURE))
                .lines();
    }

    private static boolean isShortfall(Verdict verdict) {
        return (verdict.grade() == Grade.REFUSED || verdict.grade() == Grade.OPEN)
                && verdict.query().kind() != Kind.FAILURE;
    }

    private List<String> describe(Predicate<Verdict> chosen) {
        return verdicts.stream()
                .filter(chosen)
                .map(verdict -> verdict.grade() + " " + verdict.query().place() + "\n"
                        + shortened(verdict.query().sql().replaceAll("\\s*\n\\s*", " "))
                                .indent(2)
                        + shortened(verdict.detail()).indent(4))
                .toList();
    }

    private static String shortened(String text) {
        return com.google.common.base.Ascii.truncate(text, LONGEST_TEXT, "...");
    }

    private String count(String title, Predicate<Kind> kinds) {
        List<Grade> grades = verdicts.stream()
                .filter(verdict -> kinds.test(verdict.query().kind()))
                .map(Verdict::grade)
                .toList();
        double share = 100.0 * Collections.frequency(grades, Grade.RIGHT) / Math.max(1, grades.size());
        return Stream.of(Grade.values())
                .map(grade -> Collections.frequency(grades, grade) + " "
                        + grade.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(
                        ", ", String.format(Locale.ROOT, "%-17s %6d, %5.1f%%: ", title, grades.size(), share), ""));
    }

    private Optional<String> leftOut(Omission omission) {
        List<GoldenFile> omitted = files.stream()
                .filter(file -> Omission.of(file).equals(Optional.of(omission)))
                .toList();
        String names = omitted.stream()
                .map(file -> file.name() + " (" + file.queries().size() + ")")
                .collect(Collectors.joining(", "));
        int statements =
                omitted.stream().mapToInt(file -> file.queries().size()).sum();
        return omitted.isEmpty()
                ? Optional.empty()
                : Optional.of("Left out, as tests of %s: %d statements in %d files: %s"
                        .formatted(omission.subject(), statements, omitted.size(), names));
    }

    private String ranking(Function<Verdict, String> key, int most) {
        return verdicts.stream()
                .filter(Report::isShortfall)
                .collect(Collectors.groupingBy(key, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(most)
                .map(entry -> "%6d %s".formatted(entry.getValue(), entry.getKey()))
                .collect(Collectors.joining("\n"));
    }
}
