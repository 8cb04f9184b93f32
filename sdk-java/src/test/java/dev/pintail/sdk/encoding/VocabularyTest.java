package dev.pintail.sdk.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.VectorReader;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.steps.Flow;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class VocabularyTest {
    private static final Function<Order, Long> ID = Order::id;

    enum Size {
        SMALL,
        LARGE {}
    }

    record Line(@Nullable String product, Size size) {}

    record Order(long id, List<Line> lines) {}

    record Stranger(Order order) {}

    @Test
    void aFunctionsClassesAndTheirComponentsAreNotNamedInEachValue() {
        Order order = new Order(1, List.of(new Line("a", Size.LARGE)));

        assertThat(Vocabulary.of(List.of(ID)).names())
                .containsExactly(Order.class.getName(), Line.class.getName(), Size.class.getName());
        assertThat(bytes(Encoders.taggedResultsOf(List.of(ID)), order)).isLessThan(20);
        assertThat(bytes(Encoders.tagged(), order)).isGreaterThan(100);
    }

    @Test
    void valuesOfAnyOtherClassStillComeBack() {
        Order order = new Order(Long.MIN_VALUE, List.of(new Line(null, Size.SMALL), new Line("é\0", Size.LARGE)));
        List<@Nullable Object> values = Arrays.asList(order, null, new Stranger(order), "text", Size.LARGE, order);

        assertThat(Trips.through(Encoders.<@Nullable Object>taggedResultsOf(List.of(ID)), values))
                .isEqualTo(values);
    }

    @Test
    void rowsThatAreReadAndWrittenAgainKeepTheirEncoder() {
        Encoder<Object> first = Encoders.taggedResultsOf(List.of(ID));

        assertThat(Encoders.taggedResultsOf(List.of(Flow.reading(first)))).isEqualTo(first);
    }

    @Test
    void aReaderWithoutTheVocabularyRefusesTheBytes() {
        Batch batch = Encoders.<Object>taggedResultsOf(List.of(ID))
                .encode(List.of(Size.SMALL))
                .get(0);

        assertThatThrownBy(() -> Encoders.tagged().decode(batch)).hasMessageContaining("cannot be read as one");
    }

    private static int bytes(Encoder<Object> encoder, Object value) {
        return new VectorReader(encoder.encode(List.of(value)).get(0).columns().get(0)).end(0);
    }
}
