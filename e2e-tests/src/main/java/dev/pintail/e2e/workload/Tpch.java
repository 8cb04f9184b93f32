package dev.pintail.e2e.workload;

import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Invocation;
import dev.pintail.e2e.product.Pintail;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** TPC-H. */
public record Tpch(String location) implements QuerySet {
    public static final List<Integer> QUERIES =
            IntStream.rangeClosed(1, 22).boxed().toList();
    public static final List<String> TABLES =
            List.of("customer", "lineitem", "nation", "orders", "part", "partsupp", "region", "supplier");
    private static final Duration GENERATION_LIMIT = Duration.ofHours(12);

    /** Has the demo generate the data below the folder, unless it is there already. */
    public static Tpch generate(Pintail pintail, BigDecimal scale, Path folder) {
        String factor = scale.stripTrailingZeros().toPlainString();
        String location = folder.resolve("scale-" + factor).toString();
        try (Invocation demo = pintail.start("demo", "--scale", factor, "--data", location, "--generate-only")) {
            demo.await(GENERATION_LIMIT).output();
        }
        return new Tpch(location);
    }

    public static String name(int query) {
        return "q" + query;
    }

    @Override
    public Map<String, String> tables() {
        return TABLES.stream().collect(Collectors.toMap(table -> table, table -> location + "/" + table));
    }

    public Query query(int number) {
        return query(name(number));
    }

    @Override
    public Query query(String name) {
        return Query.of(QueryTexts.read("tpch", name), tables());
    }
}
