package dev.pintail.protocol.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataTypeTest {
    @Test
    void namesAreSparks() {
        DataType type = new StructType(List.of(
                new Field("a", new ArrayType(new DecimalType(15, 2))),
                new Field("b c", new MapType(Primitive.STRING, Primitive.TIMESTAMP_NTZ))));

        assertThat(type.typeName()).isEqualTo("struct<a:array<decimal(15,2)>,`b c`:map<string,timestamp_ntz>>");
    }

    @Test
    void everyTypeSurvivesJson() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            Field field = new Field("f", randomType(random, 3));
            assertThat(Json.read(Json.write(field), Field.class)).isEqualTo(field);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "integer!", "array<int", "decimal(39,0)", "decimal(2,3)", "map<int>", "int>"})
    void refusesWhatIsNotAType(String name) {
        assertThatThrownBy(() -> DataType.parse(name))
                .isInstanceOf(PintailException.class)
                .hasMessageContaining("is not a type");
    }

    @Test
    void readsSparksOtherSpellings() {
        assertThat(DataType.parse("STRUCT< a LONG,\n `b c` : Array<Integer> , d decimal, e NUMERIC( 5 )>")
                        .typeName())
                .isEqualTo("struct<a:bigint,`b c`:array<int>,d:decimal(10,0),e:decimal(5,0)>");
    }

    @Test
    void refusesEndlessNesting() {
        assertThatThrownBy(() -> DataType.parse("array<".repeat(100_000))).hasMessageContaining("nested over 100 deep");
    }

    private static DataType randomType(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 5)) {
            case 0 -> Primitive.values()[random.nextInt(Primitive.values().length)];
            case 1 -> new DecimalType(random.nextInt(10, 39), random.nextInt(11));
            case 2 -> new ArrayType(randomType(random, depth - 1));
            case 3 -> new MapType(randomType(random, 0), randomType(random, depth - 1));
            default ->
                new StructType(Stream.of("plain", " `odd`,:<é>", "")
                        .limit(random.nextInt(1, 4))
                        .map(name -> new Field(name, randomType(random, depth - 1)))
                        .toList());
        };
    }
}
