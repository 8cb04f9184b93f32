package dev.pintail.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PassThroughTest {
    private static final List<DataType> TYPES = List.of(Primitive.INT, Primitive.STRING, Primitive.INT);
    private static final String INPUT = "(SELECT * FROM input4) AS t";

    @Test
    void followsColumnsThroughEachLayer() {
        String sql =
                "SELECT CAST(t.c1 AS VARCHAR) AS c0, CAST(t.c0 AS INTEGER) AS c1 FROM (SELECT t.c2 AS c0, t.c1 AS c1 FROM "
                        + INPUT + ") AS t";

        assertThat(PassThrough.columns(sql, 4, TYPES)).contains(List.of(1, 2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT CAST(t.c1 AS INTEGER) AS c0 FROM " + INPUT,
                "SELECT t.c0 + 1 AS c0 FROM " + INPUT,
                "SELECT 't.c0' AS c0 FROM " + INPUT,
                "SELECT true AS c0 FROM " + INPUT,
                "SELECT DISTINCT t.c0 AS c0 FROM " + INPUT,
                "SELECT t.c0 AS c0 FROM " + INPUT + " LIMIT 1",
                "SELECT t.c0 AS c0 FROM " + INPUT + " UNION ALL SELECT t.c0 AS c0 FROM " + INPUT,
                "SELECT t.c0 AS c0 FROM (SELECT * FROM " + INPUT + " WHERE t.c0 > 1) AS t",
                "SELECT * FROM input41"
            })
    void leavesAnyOtherQueryToTheKernel(String sql) {
        assertThat(PassThrough.columns(sql, 4, TYPES)).isEmpty();
    }
}
