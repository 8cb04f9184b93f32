package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.catalog.Metastore;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.Offer;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinPruningTest {
    private final List<String> conditions = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sales s JOIN stores t ON s.store = t.store AND region = 1",
                "sales s SEMI JOIN stores t ON s.store = t.store AND region = 1",
                "stores t LEFT JOIN sales s ON s.store = t.store WHERE region = 1"
            })
    void keepsThePartitionsWhoseKeysTheSmallSideHas(String join) {
        plan(join);
        assertThat(conditions).containsExactly("CAST(t.c0 AS VARCHAR) IN ('3', '7')");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sales s JOIN stores t ON s.store = t.store",
                "sales s JOIN stores t ON s.item = t.store AND region = 1",
                "sales s JOIN stores t ON s.store <=> t.store AND region = 1",
                "sales s JOIN stores t ON s.store = t.store WHERE region = 1 OR rand() < 0.5",
                "sales s LEFT JOIN stores t ON s.store = t.store AND region = 1",
                "sales s ANTI JOIN stores t ON s.store = t.store AND region = 1"
            })
    void keepsAllWhereRowsWithOtherKeysMayMatter(String join) {
        plan(join);
        assertThat(conditions).isEmpty();
    }

    private void plan(String join) {
        Map<String, Table> tables = Map.of(
                "sales",
                        new ByStore(
                                new FakeTable("sales", 100_000_000, List.of("store", "item"), List.of(100L, 1000L)),
                                conditions),
                "stores", new FakeTable("stores", 100, List.of("store", "region"), List.of(100L, 10L)));
        Planner.plan(
                JobRequest.ofSql(
                        "SELECT count(*) FROM " + join,
                        Map.of("sales", "sales", "stores", "stores"),
                        JobSettings.DEFAULT),
                new JobContext(
                        source -> tables.get(source.path()),
                        Metastore.EMPTY,
                        _ -> new Product(2, List.of(), List.of(List.of("7"), List.of("3")), List.of()),
                        new AtomicInteger()::incrementAndGet,
                        List.of(new Offer(1, new ExecutorSize(2, DataSize.ofMebibytes(4096)))),
                        Instant.EPOCH,
                        "nobody"));
    }

    /** Partitioned by its first column. It notes the conditions by which it is asked to leave partitions out. */
    private record ByStore(FakeTable data, List<String> conditions) implements Table {
        @Override
        public Set<Integer> partitionColumns() {
            return Set.of(0);
        }

        @Override
        public Table where(List<Integer> columns, String condition) {
            conditions.add(condition);
            return data;
        }

        @Override
        public List<Field> schema() {
            return data.schema();
        }

        @Override
        public long rows() {
            return data.rows();
        }

        @Override
        public ColumnStatistics statistics(int column) {
            return data.statistics(column);
        }

        @Override
        public Scan scan(List<Integer> columns) {
            return data.scan(columns);
        }

        @Override
        public List<Split> splits(List<ColumnRange> ranges) {
            return data.splits(ranges);
        }
    }
}
