package dev.pintail.executor.task;

import static dev.pintail.executor.Orders.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.connectors.Tables;
import dev.pintail.executor.Orders;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(40)
class TaskFilesTest {
    private static final List<Field> SCHEMA =
            List.of(new Field("id", Primitive.BIGINT), new Field("name", Primitive.STRING));
    private static final String ROWS = "SELECT range AS c0, 'name ' || range AS c1 FROM range(50000)";
    private static final String SUMMARY = "SELECT concat_ws(' ', sum(c0), max(c1)) FROM input0";

    @TempDir
    Path folder;

    private LocalExecutor executor;

    @BeforeEach
    void start() throws IOException {
        executor = new LocalExecutor(folder.resolve("executor"));
    }

    @AfterEach
    void stop() throws InterruptedException {
        executor.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "json"})
    void readsBackWhatItWrote(String format) {
        assertThat(executor.answer(scan(SUMMARY, write(format), format))).containsExactly("1249975000 name 9999");
    }

    @Test
    void namesAParquetFileWhosePagesAreDamaged() throws IOException {
        Path file = write("parquet");
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 4, 4000, (byte) -1);
        Files.write(file, bytes);

        assertThat(executor.fail(scan(SUMMARY, file, "parquet").toAnswer()))
                .isEqualTo(new Failure(ErrorCode.BAD_FILE, "Cannot read " + file + ": its data is damaged"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            csv  | 1,a              | 2,b,extra
            json | {"id": 1}        | {"id": 2,
            """)
    void namesTheLineOfATextFileThatIsWrong(String format, String good, String bad) throws IOException {
        Path file = Files.writeString(folder.resolve("data." + format), good + "\n" + bad + "\n");

        Failure failure = executor.fail(scan(SUMMARY, file, format).toAnswer());

        assertThat(failure.code()).isEqualTo(ErrorCode.BAD_FILE);
        assertThat(failure.message())
                .startsWith("Cannot read " + file)
                .contains("line 2")
                .doesNotContain("\n");
    }

    @Test
    void theKernelReachesNoFileButThoseOfItsTask() throws IOException {
        Path own = Files.writeString(folder.resolve("own.csv"), "1,a\n");
        Path other = Files.writeString(folder.resolve("other.csv"), "2,b\n");

        for (String function : List.of("read_text('%s')", "read_csv('%s')", "read_blob('%s*')", "glob('%s')")) {
            String sql = "SELECT CAST(count(*) AS VARCHAR) FROM input0, " + function.formatted(other);
            assertThat(executor.fail(scan(sql, own, "csv").toAnswer()).message())
                    .contains("Cannot access file");
        }
    }

    @Test
    void aFailedWriteLeavesNoFile() throws IOException {
        Path staging = Files.createDirectory(folder.resolve("staging"));
        RunTask task = query("SELECT 9223372036854275807 + range AS c0, 'a' AS c1 FROM range(1000000)")
                .to(new Output.DataFiles(staging.toString(), "csv", Map.of()), SCHEMA);

        assertThat(executor.fail(task).code()).isEqualTo(ErrorCode.ARITHMETIC_OVERFLOW);
        assertThat(staging).isEmptyDirectory();
    }

    @Test
    void deliversEachPartitionsFileInItsOwnFolder() throws IOException {
        Path staging = Files.createDirectory(folder.resolve("staging"));
        Output output = new Output.DataFiles(staging.toString(), "csv", Map.of(), List.of("name"));

        Product product = executor.succeed(query("FROM (VALUES (1::BIGINT, 'a'), (2, 'b/c'), (3, 'a')) t(c0, c1)")
                        .inOrder()
                        .to(output, SCHEMA))
                .product();

        assertThat(product.files()).hasSize(2);
        Map<Path, String> contents = new HashMap<>();
        for (Product.WrittenFile file : product.files()) {
            contents.put(Path.of(file.location()).getParent(), Files.readString(Path.of(file.location())));
        }
        assertThat(contents)
                .isEqualTo(Map.of(staging.resolve("name=a"), "1\n3\n", staging.resolve("name=b%2Fc"), "2\n"));
    }

    private Path write(String format) {
        Product product = executor.succeed(
                        query(ROWS).to(new Output.DataFiles(folder.toString(), format, Map.of()), SCHEMA))
                .product();
        assertThat(product.rows()).isEqualTo(50_000);
        return Path.of(product.files().getFirst().location());
    }

    private Orders scan(String sql, Path file, String format) {
        Source source = new Source(file.toString(), format, SCHEMA, Map.of());
        Table table = new Tables(new Storage()).open(source, folder, (fragment, tasks) -> {
            throw new AssertionError("A declared schema needs no probe");
        });
        return query(sql).scanning(table.scan(List.of(0, 1)), table.splits(List.of()));
    }
}
