package dev.pintail.executor.task;

import static dev.pintail.executor.Orders.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.executor.Orders;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(40)
class TasksTest {
    /** A value of each type, made from the row's number. */
    private static final Map<String, String> VALUES = new TreeMap<>(Map.ofEntries(
            Map.entry("void", "NULL"),
            Map.entry("boolean", "n % 3 = 0"),
            Map.entry("tinyint", "n % 200 - 100"),
            Map.entry("smallint", "n % 60000 - 30000"),
            Map.entry("int", "-n"),
            Map.entry("bigint", "n * 1000000007"),
            Map.entry("float", "n / 7"),
            Map.entry("double", "n / -7"),
            Map.entry("string", "repeat('é', n % 90) || n"),
            Map.entry("binary", "encode(repeat('b', n % 20))"),
            Map.entry("date", "DATE '1950-01-01' + n::INTEGER"),
            Map.entry("timestamp", "make_timestamp(n * 1000003)"),
            Map.entry("timestamp_ntz", "make_timestamp(n * -1000003)"),
            Map.entry("interval day to second", "n"),
            Map.entry("decimal(4,1)", "(n % 1999 - 999) * 0.1"),
            Map.entry("decimal(9,2)", "(n - 5000) * 0.01"),
            Map.entry("decimal(18,2)", "(n - 5000) * 100000000000"),
            Map.entry("decimal(38,4)", "(n - 5000)::HUGEINT * 1000000000000000000000000"),
            Map.entry("array<int>", "range(n % 4)"),
            Map.entry("array<timestamp>", "[make_timestamp(n), NULL]"),
            Map.entry(
                    "array<array<array<string>>>",
                    "CASE WHEN n % 1000 = 1 THEN [[[n::VARCHAR], [], NULL], []] ELSE [] END"),
            Map.entry("array<struct<a:boolean,b:decimal(5,1)>>", "[{'a': n % 2 = 0, 'b': n % 100}, NULL]"),
            Map.entry(
                    "map<string,array<date>>",
                    "CASE WHEN n % 3 = 0 THEN MAP {} ELSE MAP {n::VARCHAR: [DATE '2020-02-29'], 'none': NULL} END"),
            Map.entry(
                    "struct<`a b`:string,m:map<int,binary>>",
                    "{'a b': nullif(n % 5, 0)::VARCHAR, 'm': MAP {n: 'x'::BLOB}}")));

    @TempDir
    Path folder;

    private LocalExecutor first;
    private LocalExecutor second;

    @BeforeEach
    void start() throws IOException {
        first = new LocalExecutor(folder.resolve("first"));
        second = new LocalExecutor(folder.resolve("second"));
    }

    @AfterEach
    void stop() throws InterruptedException {
        second.close();
        first.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7})
    void everyTypeComesThroughAShuffleUnchanged(int partitions) {
        List<String> types = List.copyOf(VALUES.keySet());
        String columns = IntStream.range(0, types.size())
                .mapToObj(i -> KernelSql.cast(
                                "CASE WHEN hash(n, " + i + ") % 5 > 0 THEN " + VALUES.get(types.get(i)) + " END",
                                DataType.parse(types.get(i)))
                        + " AS c" + i)
                .collect(Collectors.joining(", "));
        String rows = " FROM range(10000) t(n)";
        String digest = "SELECT concat(count(*), ' ', sum(hash(t::VARCHAR))) FROM ";
        List<String> expected = first.answer(query(digest + "(SELECT " + columns + rows + ") t"));

        String partition = partitions == 1 ? "" : ", (hash(n) % " + partitions + ")::INTEGER";
        Orders.Written written = first.write(
                query("SELECT " + columns + partition + rows).toShuffle(partitions, types.toArray(String[]::new)));

        assertThat(expected.getFirst()).startsWith("10000 ");
        assertThat(first.answer(query(digest + "input0 t").reading(0, partitions, written)))
                .isEqualTo(expected);
        assertThat(second.answer(query(digest + "input0 t")
                        .reading(0, partitions, written)
                        .within(2, DataSize.ofMebibytes(256))))
                .isEqualTo(expected);
    }

    @Test
    void keepsTheOrderOfUpstreamTasksWhenAsked() {
        Orders.Written low =
                second.write(query("SELECT range FROM range(0, 3)").inOrder().toShuffle(1, "bigint"));
        Orders.Written middle =
                first.write(query("SELECT range FROM range(3, 5)").inOrder().toShuffle(1, "bigint"));
        Orders.Written high =
                second.write(query("SELECT range FROM range(5, 7)").inOrder().toShuffle(1, "bigint"));

        assertThat(first.answer(query("SELECT c0::VARCHAR FROM input0")
                        .reading(0, 1, low, middle, high)
                        .inOrder()))
                .containsExactly("0", "1", "2", "3", "4", "5", "6");
    }

    @Test
    void anInputMayHaveNoUpstreamOrGoUnread() {
        Orders.Written many =
                second.write(query("SELECT range FROM range(2000000)").toShuffle(1, "bigint"));

        assertThat(first.answer(query("SELECT count(*)::VARCHAR FROM input0")
                        .readingStage(List.of(Primitive.STRING), 0, 1)
                        .reading(0, 1, many)))
                .containsExactly("0");
        assertThat(first.answer(query("SELECT c0::VARCHAR FROM input0 LIMIT 1")
                        .reading(0, 1, many)
                        .inOrder()))
                .containsExactly("0");
    }

    @Test
    void aWindowCanReadAStream() {
        Orders.Written numbers = first.write(query("SELECT range FROM range(4)").toShuffle(1, "bigint"));

        assertThat(first.answer(query("SELECT (sum(c0) OVER (PARTITION BY c0 % 2))::VARCHAR FROM input0")
                        .reading(0, 1, numbers)))
                .containsExactlyInAnyOrder("2", "2", "4", "4");
    }

    @Test
    void writesAResultWithTheUsersNames() throws IOException {
        List<Field> schema =
                List.of(new Field("total price", new DecimalType(5, 2)), new Field("total price", Primitive.STRING));
        Output output = new Output.Result(folder.toString());

        Product product = first.succeed(
                        query("SELECT 1.5::DECIMAL(5,2) AS c0, 'a' AS c1").to(output, schema))
                .product();

        Path file = Path.of(product.files().getFirst().location());
        assertThat(file)
                .hasParent(folder)
                .hasSize(product.files().getFirst().size().bytes());
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = new ArrowStreamReader(Files.newInputStream(file), allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            assertThat(reader.getVectorSchemaRoot().contentToTSVString())
                    .isEqualTo("total price\ttotal price\n1.50\ta\n");
            assertThat(reader.loadNextBatch()).isFalse();
        }
        Product none = first.succeed(
                        query("SELECT 1.5::DECIMAL(5,2), 'a' WHERE false").to(output, schema))
                .product();
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = new ArrowStreamReader(
                        Files.newInputStream(Path.of(none.files().getFirst().location())), allocator)) {
            assertThat(reader.getVectorSchemaRoot().contentToTSVString()).isEqualTo("total price\ttotal price\n");
            assertThat(reader.loadNextBatch()).isFalse();
        }
    }

    @Test
    void callsJavaFunctionsAndKeepsTheirFailures() {
        String numbers = " FROM (VALUES ('12'), (NULL), ('twelve')) t(text)";

        assertThat(first.answer(query("SELECT pintail_try_parse_integer(text, 32)::VARCHAR" + numbers)
                        .inOrder()))
                .containsExactly("12", null, null);
        assertThat(first.answer(query("SELECT pintail_format_double(1e10)"))).containsExactly("1.0E10");

        Failure failure = first.fail(query("SELECT pintail_parse_integer(text, 32)::VARCHAR" + numbers)
                .toAnswer());
        assertThat(failure.code()).isEqualTo(ErrorCode.INVALID_CAST);
        assertThat(failure.message()).contains("twelve").doesNotContain("\n");
    }

    @Test
    void aFailureThatTheKernelIgnoredIsNotBlamedForALaterOne() {
        String sql =
                "SELECT CASE WHEN hash(range) = 1 THEN pintail_parse_integer('x', 32) ELSE 9223372036854775807 + range END::VARCHAR  FROM range(2)";

        assertThat(first.fail(query(sql).toAnswer()).code()).isEqualTo(ErrorCode.ARITHMETIC_OVERFLOW);
    }

    @Test
    void reportsWhatItSpilled() {
        String sql = "SELECT range FROM range(5000000) ORDER BY hash(range)";

        Metrics spilling = first.succeed(
                        query(sql).within(1, DataSize.ofMebibytes(48)).toShuffle(1, "bigint"))
                .metrics();
        Metrics small = first.succeed(query("SELECT 1").toShuffle(1, "int")).metrics();

        assertThat(spilling.spilledBytes()).isGreaterThan(DataSize.ofMebibytes(10));
        assertThat(spilling.shuffleBytes().bytes()).isBetween(40_000_000L, 40_100_000L);
        assertThat(small.spilledBytes()).isEqualTo(DataSize.ZERO);
    }

    @Test
    void aKernelServesAgainOnlyIfItCanTouchNoFile() {
        String mark = "CREATE OR REPLACE TABLE mark AS SELECT 1; SELECT 1";
        String check = "SELECT count(*)::INTEGER FROM mark";

        first.succeed(query(mark).toShuffle(1, "int"));
        first.succeed(query(check).toShuffle(1, "int"));
        first.succeed(query(mark + "::VARCHAR").toAnswer());

        assertThat(first.fail(query(check).toAnswer()).message()).contains("mark does not exist");
    }

    @Test
    void runsInUtcWithTheTasksLimits() {
        String sql =
                "SELECT concat_ws(' ', current_setting('TimeZone'), current_setting('threads'), current_setting('memory_limit'))";

        assertThat(first.answer(query(sql).within(2, DataSize.ofMebibytes(100))))
                .containsExactly("UTC 2 100.0 MiB");
    }

    @Test
    void readsNoFileButItsOwnAndChangesNoSetting() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "not this task's");

        Failure read = first.fail(query("SELECT content FROM read_text(" + KernelSql.string(other.toString()) + ")")
                .toAnswer());
        Failure set = first.fail(query("SET threads = 3; SELECT 'changed'").toAnswer());

        assertThat(read.message()).contains("Cannot access file");
        assertThat(set.message()).contains("locked");
    }

    @Test
    void refusesAnAnswerOfTooManyRows() {
        assertThat(first.fail(query("SELECT '' FROM range(100000000)").toAnswer())
                        .code())
                .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void aReleasedShuffleIsLost() {
        Orders.Written written = first.write(query("SELECT 1").toShuffle(1, "int"));
        first.send(new ToExecutor.ReleaseJob("job"));

        for (LocalExecutor reader : List.of(first, second)) {
            Failure failure = reader.fail(query("SELECT c0::VARCHAR FROM input0")
                    .reading(0, 1, written)
                    .toAnswer());
            assertThat(failure.code()).isEqualTo(ErrorCode.SHUFFLE_LOST);
            assertThat(failure.message()).contains(written.task().id().toString());
        }
    }
}
