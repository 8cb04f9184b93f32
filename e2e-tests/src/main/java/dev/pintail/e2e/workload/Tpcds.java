package dev.pintail.e2e.workload;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.answers.Tolerance;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** TPC-DS. */
public record Tpcds(String location) implements QuerySet {
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    /** The queries whose sort leaves rows tied, with the positions of its keys among their columns. */
    private static final Map<String, List<Integer>> KEYS_WITH_TIES = Map.ofEntries(
            Map.entry("q6", List.of(1)),
            Map.entry("q18", List.of(0, 1, 2, 3)),
            Map.entry("q24a", List.of()),
            Map.entry("q24b", List.of()),
            Map.entry("q34", List.of(0, 1, 2, 3)),
            Map.entry("q44", List.of(0)),
            Map.entry("q49", List.of(0, 3, 4)),
            Map.entry("q56", List.of(1)),
            Map.entry("q64", List.of(0, 1, 20)),
            Map.entry("q65", List.of(0, 1)),
            Map.entry("q71", List.of(0, 4)),
            Map.entry("q73", List.of(5)),
            Map.entry("q75", List.of(8)),
            Map.entry("q77", List.of(0, 1)),
            Map.entry("q79", List.of(0, 1, 2, 5)));

    /** The limit of every query that has one. */
    private static final int LIMIT = 100;

    public static final List<String> QUERIES = IntStream.rangeClosed(1, 99)
            .boxed()
            .flatMap(number -> (IN_TWO_PARTS.contains(number) ? Stream.of("a", "b") : Stream.of(""))
                    .map(part -> "q" + number + part))
            .toList();

    /** Generates the data below the folder, unless it is there already. */
    public static Tpcds generate(Pintail pintail, BigDecimal scale, Path folder) throws IOException {
        Path location = folder.resolve("tpcds-" + scale.stripTrailingZeros().toPlainString());
        if (!Files.exists(location)) {
            // Only a whole set of tables gets the final name.
            Path draft = Files.createTempDirectory(Files.createDirectories(folder), "draft");
            try (Server server = Server.start(pintail.with("PINTAIL_ALLOW", draft.toString()))) {
                TpcdsTables.write(server.jobs(), scale.doubleValue(), draft);
            }
            Files.move(draft, location);
        }
        return new Tpcds(location.toString());
    }

    @Override
    public Map<String, String> tables() {
        return TpcdsTables.names().stream().collect(Collectors.toMap(table -> table, table -> location + "/" + table));
    }

    @Override
    public Query query(String name) {
        return Query.of(QueryTexts.read("tpcds", name), tables());
    }

    @Override
    public Answer comparable(String name, Answer answer) {
        Answer rounded = Tolerance.roundingDoubles(answer);
        List<Integer> keys = KEYS_WITH_TIES.get(name);
        return keys != null && rounded instanceof Answer.Rows table
                ? Tolerance.settlingTies(table, keys, LIMIT)
                : rounded;
    }

    @Override
    public Recording recording(String name, Answer answer) {
        return QuerySet.super.recording(name, answer).digested();
    }
}
