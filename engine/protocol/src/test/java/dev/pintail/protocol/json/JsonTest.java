package dev.pintail.protocol.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.PintailException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class JsonTest {
    private static final long SMALL_STACK = 256 << 10;

    @Test
    void aThreadWithASmallStackReadsAndWritesTheDeepestDocument() throws Exception {
        FutureTask<String> roundTrip =
                new FutureTask<>(() -> Json.write(Json.read(Json.write(nested(Json.MAX_DEPTH - 1)), Expression.class)));

        new Thread(null, roundTrip, "small", SMALL_STACK).start();

        assertThat(roundTrip.get())
                .isEqualTo("{\"kind\":\"named\",\"expression\":".repeat(Json.MAX_DEPTH - 1)
                        + "{\"kind\":\"ordinal\",\"position\":1}" + ",\"name\":\"n\"}".repeat(Json.MAX_DEPTH - 1));
    }

    @Test
    void aValueThatIsNestedWithoutEndIsRefused() {
        assertThatThrownBy(() -> Json.write(nested(100_000)))
                .isInstanceOf(PintailException.class)
                .hasMessageContaining("nested over 2000 deep");
    }

    private static Expression nested(int levels) {
        Expression expression = new Expression.Ordinal(1);
        for (int level = 0; level < levels; level++) {
            expression = new Expression.Named(expression, "n");
        }
        return expression;
    }
}
