package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MistakesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT * FORM sales                          | SYNTAX_ERROR      | 15 | 'sales'
            SELECT 'open FROM sales                      | SYNTAX_ERROR      |  8 | never closed
            SELECT 1 +                                   | SYNTAX_ERROR      | 11 | ends too soon
            SELECT 1, prise FROM sales                   | UNKNOWN_COLUMN    | 11 | nearest names are: price,
            SELECT s.itm FROM sales s                    | UNKNOWN_COLUMN    |  8 | nearest names are: s.item,
            SELECT * FROM sale                           | UNKNOWN_TABLE     | 15 | nearest names are: sales,
            SELECT uper('a')                             | UNKNOWN_FUNCTION  |  8 | nearest names are: upper,
            SELECT item FROM sales, items                | AMBIGUOUS_NAME    |  8 | sales.item or items.item
            SELECT :day                                  | MISSING_PARAMETER |  8 | :day
            SELECT 1 FROM sales WHERE price > current_date | TYPE_MISMATCH   | 27 | bigint and date
            SELECT item, sum(price) FROM sales           | INVALID_QUERY     |  1 | item must be in GROUP BY
            SELECT * FROM sales TABLESAMPLE (100M)       | UNSUPPORTED       | 21 | TABLESAMPLE
            SELECT CAST(NULL AS ARRAY<STRUCT<>>)         | UNSUPPORTED       | 27 | STRUCT<>
        SET spark.sql.ansi.enabled = false           | UNSUPPORTED       |  1 | only as true
            SET TIME ZONE 'Europe/Parys'                 | INVALID_VALUE     |  1 | not a time zone
            SET spark.sql.mapKeyDedupPolicy = LAST_WIN   | UNSUPPORTED       |  1 | only as EXCEPTION
            SELECT transform(array(1), x -> rand())      | UNSUPPORTED       |  8 | in a lambda
            SELECT 1 AS (a, b)                           | INVALID_QUERY     |  1 | Only a generator
            """)
    void namesTheCauseAndThePlace(String sql, ErrorCode code, int column, String words) {
        Failure failure = failureOf(() -> Shop.plan(sql));

        assertThat(failure.code()).isEqualTo(code);
        assertThat(failure.message()).contains(words);
        assertThat(failure.origin()).isEqualTo(new Origin(1, column));
    }

    @ParameterizedTest
    @CsvSource({"SET spark.sql.shuffle.partitions = 8", "SET spark.sql.session.timeZone=UTC;", "SET TIME ZONE 'UTC'"})
    void acceptsASettingThatChangesNoAnswer(String sql) {
        assertThat(Shop.plan(sql)).isInstanceOf(Plan.Definition.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT 1 AS n ORDER BY array(make_interval(n))                   | no order
            SELECT struct(make_interval(1)) < struct(make_interval(2))       | no order
            SELECT max(array(make_interval(1)))                              | have an order
            SELECT session_window(now(), INTERVAL 1 DAY)                     | gap is text
            SELECT window(now(), '1000 days', '1 second')                    | over 20,000 time windows
            """)
    void refusesAMisusedInterval(String sql, String words) {
        assertThat(failureOf(() -> Shop.plan(sql)).message()).contains(words);
    }

    @Test
    void refusesTheSettingThatIsOneTooMany() {
        List<String> definitions = IntStream.range(0, 1000)
                .mapToObj(key -> "SET key" + key + " = 1")
                .toList();
        Function<String, Plan> plan =
                sql -> Shop.plan(new JobRequest(sql, null, null, definitions, Map.of(), Map.of(), JobSettings.DEFAULT));

        assertThat(plan.apply("SET key7 = 2")).isInstanceOf(Plan.Definition.class);
        assertThat(failureOf(() -> plan.apply("SET another = 1")).code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void saysThatATuningKeyIsIgnored() {
        assertThat(((Plan.Definition) Shop.plan("SET spark.executor.memory=4g"))
                        .outcome()
                        .notices())
                .singleElement()
                .asString()
                .contains("spark.executor.memory is ignored");
    }

    @Test
    void refusesAViewThatUsesItself() {
        List<String> definitions = List.of("CREATE TEMP VIEW a AS SELECT 1", "CREATE TEMP VIEW b AS TABLE a");
        JobRequest request = new JobRequest(
                "CREATE OR REPLACE TEMP VIEW a AS TABLE b",
                null,
                null,
                definitions,
                Map.of(),
                Map.of(),
                JobSettings.DEFAULT);

        assertThat(failureOf(() -> Shop.plan(request)).message()).isEqualTo("The view a refers to itself");
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, Node 0 reads itself",
        "1, 5, There is no node 5",
        "2, 0, 'This service reads DAGs of version 1, not 2'"
    })
    void refusesABrokenDag(int version, int input, String message) {
        Dag dag = new Dag(
                version, List.of(new Node(0, new Operator.Distinct(input), null)), List.of(new Sink.Collect(0)));
        JobRequest request = JobRequest.ofDag(dag, JobSettings.DEFAULT);

        assertThat(failureOf(() -> Shop.plan(request))).isEqualTo(new Failure(ErrorCode.INVALID_REQUEST, message));
    }

    @Test
    void refusesADecimalWhoseExponentOverflows() {
        assertThat(failureOf(() -> Shop.plan("SELECT 1e-2147483649BD")).message())
                .contains("out of the range of decimals");
    }

    @Test
    void refusesAColumnWithNoName() {
        Operator values = new Operator.Values(List.of(List.of(new Expression.Column(List.of(), null))));
        Dag dag = new Dag(Dag.VERSION, List.of(new Node(0, values, null)), List.of(new Sink.Collect(0)));

        assertThat(failureOf(() -> Shop.plan(Shop.request(dag))).message()).isEqualTo("A column needs a name");
    }

    private static Failure failureOf(Runnable planning) {
        return catchThrowableOfType(PintailException.class, planning::run).failure();
    }
}
