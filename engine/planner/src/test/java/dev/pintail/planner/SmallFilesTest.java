package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.catalog.Metastore;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.Offer;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SmallFilesTest {
    private static final int FILES = 40_000;
    private static final DataSize TINY = new DataSize(100);

    private final List<String> calls = new ArrayList<>();

    @Test
    void noTaskIsGivenThousandsUponThousandsOfFiles() {
        List<Stage> stages =
                plan("SELECT count(*) FROM sales").stages().start(List.of(Optional.of(new Output.Result(""))));

        assertThat(stages.getFirst().tasks())
                .map(task ->
                        ((Portion.Splits) task.portions().getFirst()).splits().size())
                .allMatch(files -> files <= 4096)
                .hasSize(10);
    }

    @Test
    void allTablesAreExpectedBeforeAnyIsOpened() {
        plan("SELECT * FROM SALES, stores");

        assertThat(calls).containsExactly("expect [sales, stores]", "open sales", "open stores");
    }

    private Plan.Query plan(String sql) {
        TableOpener tables = new TableOpener() {
            @Override
            public Table open(Source source) {
                calls.add("open " + source.path());
                return new TinyFiles();
            }

            @Override
            public void expect(List<Source> sources) {
                calls.add("expect " + sources.stream().map(Source::path).toList());
            }
        };
        return (Plan.Query) Planner.plan(
                Shop.request(sql, JobSettings.DEFAULT),
                new JobContext(
                        tables,
                        Metastore.EMPTY,
                        _ -> {
                            throw new AssertionError("It runs no sub-job");
                        },
                        new AtomicInteger()::incrementAndGet,
                        List.of(new Offer(1, new ExecutorSize(2, DataSize.ofMebibytes(4096)))),
                        Instant.EPOCH,
                        "nobody"));
    }

    private static final class TinyFiles implements Table {
        @Override
        public List<Field> schema() {
            return List.of(new Field("n", Primitive.BIGINT));
        }

        @Override
        public long rows() {
            return FILES;
        }

        @Override
        public int files() {
            return FILES;
        }

        @Override
        public ColumnStatistics statistics(int column) {
            return new ColumnStatistics(Optional.empty(), OptionalLong.empty(), TINY.times(FILES), 8);
        }

        @Override
        public Scan scan(List<Integer> columns) {
            return new Scan("parquet", Map.of(), schema(), columns);
        }

        @Override
        public List<Split> splits(List<ColumnRange> ranges) {
            return IntStream.range(0, FILES)
                    .mapToObj(file -> new Split("/" + file, "1", TINY, 0, 1, TINY))
                    .toList();
        }
    }
}
