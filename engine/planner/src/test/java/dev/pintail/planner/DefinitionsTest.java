package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefinitionsTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final List<String> definitions = new ArrayList<>();

    /** Allocation stands for time, since it does not vary with the machine. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "DECLARE d_0 = 'text'",
                "CREATE TEMPORARY VIEW d_0 AS SELECT max(price) FROM sales WHERE item = 1",
                "CREATE TEMPORARY FUNCTION d_0(x INT) RETURN (SELECT max(price) FROM sales WHERE item = x)"
            })
    void aDefinitionThatIsNotUsedIsNotParsed(String statement) {
        List<String> one = defined(statement);
        long alone = allocated();
        IntStream.range(1, 1000).forEach(i -> one.forEach(text -> definitions.add(text.replace("d_0", "d_" + i))));

        assertThat((allocated() - alone) / definitions.size()).isLessThan(4000);
    }

    @Test
    void aDefinitionHoldsItsParametersAndSettings() {
        defined("SET hivevar:name = it");
        JobRequest request = new JobRequest(
                "CREATE TEMPORARY VIEW IDENTIFIER('${name}' :suffix) AS SELECT :text, '${unset}'",
                null,
                null,
                definitions,
                Map.of(),
                Map.of("suffix", "em", "text", "\\' ${name}"),
                JobSettings.DEFAULT);

        assertThat(((Plan.Definition) Shop.plan(request)).outcome().definitions())
                .singleElement()
                .asString()
                .isEqualToNormalizingWhitespace("CREATE TEMPORARY VIEW `item` AS SELECT '\\\\\\' ${name}' , ''");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT '${env:HOME}'                         | UNSUPPORTED
            BEGIN SELECT 1; END                          | UNSUPPORTED
            CACHE TABLE draws AS SELECT rand()           | UNSUPPORTED
            CREATE TEMP FUNCTION f(x INT) RETURN array(*) | INVALID_QUERY
            DECLARE code VARCHAR(2)                      | UNSUPPORTED
            SELECT IDENTIFIER('a; b')                    | SYNTAX_ERROR
            SELECT IDENTIFIER(concat('a', rand()))       | INVALID_QUERY
            EXECUTE IMMEDIATE 'SELECT ?, :a' USING 1, 2  | INVALID_QUERY
            EXECUTE IMMEDIATE 'SELECT :b' USING 1 AS a   | MISSING_PARAMETER
            """)
    void refuses(String statement, ErrorCode code) {
        assertFails(statement, code);
    }

    @Test
    void settingsThatLeadBackToThemselvesOrDoubleAreStopped() {
        definitions.addAll(List.of("SET a = ${b}", "SET b = ${hivevar:a}", "SET k0 = " + "x".repeat(100_000)));
        IntStream.range(0, 60).forEach(i -> definitions.add("SET k%d = ${k%d}${k%d}".formatted(i + 1, i, i)));

        assertFails("SELECT '${a}'", ErrorCode.INVALID_QUERY);
        assertFails("SELECT '${k60}'", ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void aStatementThatExecutesItselfIsStopped() {
        defined("DECLARE again = 'EXECUTE IMMEDIATE again'");

        assertFails("EXECUTE IMMEDIATE again", ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void aFunctionThatDoublesItsArgumentIsStopped() {
        defined("CREATE TEMPORARY FUNCTION twice(x BIGINT) RETURN x + x");

        assertFails(
                "SELECT " + "twice(".repeat(40) + "price" + ")".repeat(40) + " FROM sales", ErrorCode.LIMIT_EXCEEDED);
    }

    private void assertFails(String statement, ErrorCode code) {
        assertThatThrownBy(() -> plan(statement))
                .isInstanceOfSatisfying(
                        PintailException.class,
                        e -> assertThat(e.failure().code()).as(e.getMessage()).isEqualTo(code));
    }

    private long allocated() {
        plan("SELECT 1");
        long before = THREADS.getCurrentThreadAllocatedBytes();
        plan("SELECT 1");
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    private List<String> defined(String statement) {
        List<String> added = ((Plan.Definition) plan(statement)).outcome().definitions();
        definitions.addAll(added);
        return added;
    }

    private Plan plan(String sql) {
        return Shop.plan(
                new JobRequest(sql, null, null, definitions, Map.of("sales", "sales"), Map.of(), JobSettings.DEFAULT));
    }
}
