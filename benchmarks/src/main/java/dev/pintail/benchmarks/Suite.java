package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.workload.QuerySet;
import dev.pintail.e2e.workload.QueryTexts;
import dev.pintail.e2e.workload.Tpcds;
import dev.pintail.e2e.workload.Tpch;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Queries, with the generator of their tables. */
enum Suite {
    TPCH("TPC-H"),
    TPCDS("TPC-DS"),
    SSB("The Star Schema Benchmark"),
    CLICKS("A web log"),
    BASKETS("Nested orders");

    private static final String STAR_QUERIES = "1.1 1.2 1.3 2.1 2.2 2.3 3.1 3.2 3.3 3.4 4.1 4.2 4.3";

    private final String title;

    Suite(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    /** DuckDB has another dialect and another order of nulls, which the other suites would show. */
    Set<Contender> contenders() {
        return this == TPCH || this == SSB
                ? EnumSet.allOf(Contender.class)
                : EnumSet.complementOf(EnumSet.of(Contender.DUCKDB));
    }

    List<String> queries() {
        return switch (this) {
            case TPCH -> Tpch.QUERIES.stream().map(Tpch::name).toList();
            case TPCDS -> Tpcds.QUERIES;
            case SSB, CLICKS, BASKETS -> List.copyOf(texts().keySet());
        };
    }

    /** Generates the data below the folder, unless it is there already. */
    QuerySet generate(Pintail pintail, BigDecimal scale, Path folder) throws IOException {
        return switch (this) {
            case TPCH -> Tpch.generate(pintail, scale, folder);
            case TPCDS -> Tpcds.generate(pintail, scale, folder);
            case SSB, CLICKS, BASKETS -> ScriptedSet.generate(folder(), texts(), scale, folder);
        };
    }

    private Map<String, String> texts() {
        if (this != SSB) {
            return ScriptedSet.queries(folder());
        }
        Map<String, String> texts = new LinkedHashMap<>();
        Stream.of(STAR_QUERIES.split(" "))
                .forEach(number -> texts.put("q" + number, QueryTexts.read(folder(), number)));
        return texts;
    }

    private String folder() {
        return name().toLowerCase(Locale.ROOT);
    }
}
