package dev.pintail.executor.task;

import static dev.pintail.executor.Orders.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.executor.Waiting;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Primitive;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(40)
class TaskFailuresTest {
    private static final DataSize MEMORY = DataSize.ofMebibytes(32);
    private static final String GOOD_ROWS = "SELECT range AS c0 FROM range(2000000) UNION ALL ";
    private static final String OVERFLOW = "SELECT 9223372036854775807 + range AS c0 FROM range(1, 2)";
    private static final String HUGE_LIST = "SELECT len(list(range)) AS c0 FROM range(100000000)";

    @TempDir
    Path folder;

    private LocalExecutor executor;

    @BeforeEach
    void start() throws IOException {
        executor = new LocalExecutor(folder);
    }

    @AfterEach
    void stop() throws InterruptedException {
        executor.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void overflowIsToldBeforeAndAfterTheFirstRow(int cores) {
        Failure expected = new Failure(
                ErrorCode.ARITHMETIC_OVERFLOW,
                "Arithmetic overflow: 9223372036854775807 + 1 is out of range for BIGINT");

        assertThat(executor.fail(task(OVERFLOW, cores))).isEqualTo(expected);
        assertThat(executor.fail(task(GOOD_ROWS + OVERFLOW, cores))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void outOfMemoryIsToldBeforeAndAfterTheFirstRow(int cores) {
        String growing = "SELECT count(DISTINCT range) OVER (ROWS UNBOUNDED PRECEDING) FROM range(100000000)";

        assertThat(executor.fail(task(HUGE_LIST, cores)).code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
        assertThat(executor.succeed(task(growing + " LIMIT 200000", cores))
                        .product()
                        .rows())
                .isEqualTo(200_000);
        assertThat(executor.fail(task(growing, cores)).code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void cancelsBeforeTheFirstRow(int cores) throws Exception {
        RunTask task = task("SELECT range FROM range(9000000000000) ORDER BY hash(range)", cores);
        executor.send(task);
        Waiting.untilAFileIsIn(executor.taskFolder());

        assertCancels(task);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void cancelsAfterTheFirstRowEvenIfNoMoreCome(int cores) throws Exception {
        RunTask task = task("SELECT range FROM range(9000000000000) WHERE range < 3000000 OR hash(range) = 1", cores);
        executor.send(task);
        Waiting.untilAFileIsIn(executor.shuffleFolder());

        assertCancels(task);
    }

    @Test
    void cancelsWhileWaitingForAnInput() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            RunTask task = query("SELECT c0 FROM input0")
                    .readingFrom("grpc+tcp://127.0.0.1:" + silent.getLocalPort(), List.of(Primitive.INT))
                    .toShuffle(1, "int");
            silent.setSoTimeout(30_000);
            executor.send(task);
            try (Socket _ = silent.accept()) {
                assertCancels(task);
            }
        }
    }

    @Test
    void cancelsAtAnyMoment() throws InterruptedException {
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            RunTask task = task(
                    round % 2 == 0
                            ? "SELECT range FROM range(9000000000000)"
                            : "SELECT max(range) FROM range(9000000000000)",
                    1 + random.nextInt(2));
            executor.send(task);
            Thread.sleep(Duration.ofNanos(random.nextInt(25_000_000)));
            assertCancels(task);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2147483647::INTEGER * n           | ARITHMETIC_OVERFLOW | Arithmetic overflow: 2147483647 * 2 is out of range for INT
            abs((-2147483646 - n)::INTEGER)   | ARITHMETIC_OVERFLOW | Arithmetic overflow: abs(-2147483648) is out of range
            -((-2147483646 - n)::INTEGER)     | ARITHMETIC_OVERFLOW | Arithmetic overflow: a result is out of range for its type
            (n * 1500000000::BIGINT)::INTEGER | ARITHMETIC_OVERFLOW | Arithmetic overflow: the value 3000000000 is out of range for INT
            (n * 1000)::DECIMAL(4,2)          | ARITHMETIC_OVERFLOW | Arithmetic overflow: the value 2000 is out of range for DECIMAL(4,2)
            (n * 100.25)::DECIMAL(3,2)        | ARITHMETIC_OVERFLOW | Arithmetic overflow: the value 200.50 is out of range for DECIMAL(3,2)
            (n * 100.5)::TINYINT              | ARITHMETIC_OVERFLOW | Arithmetic overflow: the value 201 is out of range for TINYINT
            (n * 1e20)::BIGINT                | ARITHMETIC_OVERFLOW | Arithmetic overflow: the value 2e+20 is out of range for BIGINT
            repeat('9', 38)::DECIMAL(38,0) * n | ARITHMETIC_OVERFLOW | Arithmetic overflow: the result has too many digits for its DECIMAL type
            repeat('9', 38)::DECIMAL(38,0) + n | ARITHMETIC_OVERFLOW | Arithmetic overflow: the result has too many digits for its DECIMAL type
            DATE '2020-01-01' + n * 1073741823 | ARITHMETIC_OVERFLOW | A date or timestamp is out of range
            (n::VARCHAR ^ 'x')::INTEGER       | INVALID_CAST | The value '2x' cannot be cast to INT
            (n::VARCHAR ^ 'x')::DECIMAL(5,1)  | INVALID_CAST | The value '2x' cannot be cast to DECIMAL(5,1)
            (n::VARCHAR ^ 'x')::BOOLEAN       | INVALID_CAST | The value '2x' cannot be cast to BOOLEAN
            (n::VARCHAR ^ 'x')::DATE          | INVALID_CAST | The value '2x' cannot be cast to DATE
            (n::VARCHAR ^ 'x')::TIMESTAMP     | INVALID_CAST | The value '2x' cannot be cast to TIMESTAMP
            (n::VARCHAR ^ '020-13-01')::DATE  | INVALID_CAST | The value '2020-13-01' cannot be cast to DATE
            (n::VARCHAR ^ ' Out of Memory Error: [CANCELLED] x')::INTEGER | INVALID_CAST | The value '2 Out of Memory Error: [CANCELLED] x' cannot be cast to INT
            error(concat('[DIVIDE_BY_ZERO] ', 'Overflow of ', n)) | DIVIDE_BY_ZERO | Overflow of 2
            """)
    void namesTheCauseAndTheValue(String expression, ErrorCode code, String message) {
        String value = "(" + expression.replace("^", "||") + ")::VARCHAR";
        String early = "SELECT " + value + " FROM (SELECT range::INTEGER AS n FROM range(2, 3))";
        String late = "SELECT CASE WHEN n = 2 THEN " + value
                + " END FROM (SELECT (range - 499997)::INTEGER AS n FROM range(500000))";

        assertThat(executor.fail(query(early).toShuffle(1, "string"))).isEqualTo(new Failure(code, message));
        assertThat(executor.fail(query(late).toShuffle(1, "string"))).isEqualTo(new Failure(code, message));
    }

    private static RunTask task(String sql, int cores) {
        return query(sql).within(cores, MEMORY).inOrder().toShuffle(1, "bigint");
    }

    private void assertCancels(RunTask task) {
        executor.send(new ToExecutor.CancelTask(task.id()));

        assertThat(executor.nextFailure().code()).isEqualTo(ErrorCode.CANCELLED);
        assertThat(executor.shuffleFolder()).isEmptyDirectory();
        assertThat(executor.taskFolder()).isEmptyDirectory();
    }
}
