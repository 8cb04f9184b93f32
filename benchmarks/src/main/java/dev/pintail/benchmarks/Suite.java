package dev.pintail.benchmarks;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.workload.QuerySet;
import dev.pintail.e2e.workload.Tpcds;
import dev.pintail.e2e.workload.Tpch;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;

/** Queries, with the generator of their tables. */
enum Suite {
    TPCH("TPC-H", Tpch.QUERIES.stream().map(Tpch::name).toList()),
    TPCDS("TPC-DS", Tpcds.QUERIES);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Both lists are unmodifiable.
    private final List<String> queries;

    Suite(String title, List<String> queries) {
        this.title = title;
        this.queries = queries;
    }

    String title() {
        return title;
    }

    List<String> queries() {
        return queries;
    }

    /** Generates the data below the folder, unless it is there already. */
    QuerySet generate(Pintail pintail, BigDecimal scale, Path folder) throws IOException {
        return switch (this) {
            case TPCH -> Tpch.generate(pintail, scale, folder);
            case TPCDS -> Tpcds.generate(pintail, scale, folder);
        };
    }
}
