package dev.pintail.sdk.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TypesTest {
    private final Samples samples = new Samples(2);

    private enum Size {
        SMALL,
        LARGE {
            @Override
            public String toString() {
                return "big";
            }
        }
    }

    private record Primitives(boolean z, byte b, short s, char c, int i, long l, float f, double d) {}

    private record Box<T>(T item, List<? extends T> more) {}

    private record Order(
            Box<Size> box,
            Optional<String> note,
            Set<Integer> tags,
            Map<String, List<LocalDate>> days,
            BigInteger big,
            ZonedDateTime at,
            URI link) {}

    @SuppressWarnings("ArrayRecordComponent") // Arrays are what is tested.
    private record Grid(double[] weights, int[][] cells, String[] names) {}

    private record Tree(int value, List<Tree> children) {}

    private record Count(long total) {}

    private static class Named<T> {
        private T name;

        T getName() {
            return name;
        }

        void setName(T name) {
            this.name = name;
        }
    }

    private static final class Person extends Named<String> {
        private boolean active;

        boolean isActive() {
            return active;
        }

        Person setActive(boolean active) {
            this.active = active;
            return this;
        }
    }

    @Test
    void primitivesComeBack() {
        List<Primitives> values = samples.several(samples::integer).stream()
                .flatMap(seed -> Stream.generate(samples::integer).limit(100))
                .map(n -> new Primitives(
                        n < 0,
                        n.byteValue(),
                        n.shortValue(),
                        'é',
                        n.intValue(),
                        n,
                        (float) samples.real(),
                        samples.real()))
                .toList();
        assertThat(values).isNotEmpty();
        assertThat(Trips.through(Encoders.of(Primitives.class), values)).isEqualTo(values);
        assertThat(Trips.through(Encoders.taggedKey(), values)).isEqualTo(values);
        assertThat(schema(Primitives.class))
                .isEqualTo("struct<z:boolean,b:tinyint,s:smallint,c:string,i:int,l:bigint,f:float,d:double>");
    }

    @Test
    void nestedAndGenericTypesAreColumns() {
        List<Order> orders = List.of(
                new Order(
                        new Box<>(Size.LARGE, Arrays.asList(Size.SMALL, null)),
                        Optional.of("n"),
                        Set.of(1, 2),
                        Map.of("a", List.of(LocalDate.of(1500, 1, 1))),
                        BigInteger.TEN.pow(37).negate(),
                        ZonedDateTime.parse("2020-10-25T02:30:00.000000001+01:00[Europe/Paris]"),
                        URI.create("a:b")),
                new Order(null, Optional.empty(), null, null, null, null, null));

        assertThat(schema(Order.class))
                .isEqualTo("struct<box:struct<item:string,more:array<string>>,note:string,tags:array<int>,"
                        + "days:map<string,array<date>>,big:decimal(38,0),at:string,link:binary>");
        assertThat(Trips.through(Encoders.of(Order.class), orders)).isEqualTo(orders);
        assertThat(Trips.through(Encoders.tagged(), orders)).isEqualTo(orders);
    }

    @Test
    void arraysAndBeansComeBack() {
        List<Grid> grids =
                List.of(new Grid(new double[] {1.5, -0.0}, new int[][] {{1}, null, {}}, new String[] {"a", null}));
        Person person = new Person().setActive(true);
        person.setName("Ann");

        assertThat(schema(Person.class)).isEqualTo("struct<active:boolean,name:string>");
        assertThat(Trips.through(Encoders.of(Person.class), List.of(person)))
                .usingRecursiveComparison()
                .isEqualTo(List.of(person));
        assertThat(Trips.through(Encoders.of(Grid.class), grids))
                .usingRecursiveComparison()
                .isEqualTo(grids);
        List<Object> both = List.of(person, grids);
        assertThat(Trips.through(Encoders.tagged(), both))
                .usingRecursiveComparison()
                .isEqualTo(both);
    }

    @Test
    void aTypeInsideItselfIsBinary() {
        List<Tree> trees = List.of(new Tree(1, List.of(new Tree(2, List.of(new Tree(3, List.of()))))));
        assertThat(schema(Tree.class)).isEqualTo("struct<value:int,children:array<binary>>");
        assertThat(Trips.through(Encoders.of(Tree.class), trees)).isEqualTo(trees);
    }

    @Test
    void encodersShareABatch() {
        Encoder<String> keys = Encoders.taggedKey();
        Encoder<Count> counts = Encoders.of(Count.class);
        BatchBuilder builder = new BatchBuilder(List.of(Primitive.BINARY, Primitive.BIGINT));
        keys.writer(builder, 0).accept("k");
        counts.writer(builder, 1).accept(new Count(3));
        builder.endRow();

        assertThat(keys.reader(builder.build(), 0).apply(0)).isEqualTo("k");
        assertThat(counts.reader(builder.build(), 1).apply(0)).isEqualTo(new Count(3));
        assertThatThrownBy(() -> counts.reader(builder.build(), 0)).hasMessageStartingWith("Column 'total' is binary");
    }

    @Test
    void whatWouldBeLostIsRefused() {
        Encoder<BigDecimal> decimals = Encoders.of(BigDecimal.class);
        assertThat(Trips.through(decimals, List.of(new BigDecimal("1." + "0".repeat(30))))
                        .get(0))
                .isEqualByComparingTo("1");
        for (String lossy : List.of("1e-19", "1e20", "1e999999999")) {
            assertThatThrownBy(() -> decimals.encode(List.of(new BigDecimal(lossy))))
                    .hasMessageContaining("losing digits");
        }
        Batch nulls =
                Encoders.of(Long.class).encode(Collections.singletonList(null)).get(0);
        assertThatThrownBy(() -> Encoders.of(Count.class).decode(nulls)).hasMessageStartingWith("Count.total is null");
        assertThatThrownBy(() -> Encoders.of(Count.class).encode(Collections.singletonList(null)))
                .hasMessageContaining("null cannot be a row");
        assertThatThrownBy(() -> Encoders.of(Period.class).encode(List.of(Period.ofDays(1))))
                .hasMessageContaining("P1D does not fit");
        assertThatThrownBy(() -> Encoders.of(Thread.class)).hasMessageStartingWith("java.lang.Thread cannot be stored");
        Batch names = Encoders.of(String.class).encode(List.of("HUGE")).get(0);
        assertThatThrownBy(() -> Encoders.of(Size.class).decode(names)).hasMessageContaining("[SMALL, LARGE]");
    }

    @Test
    void valuesBecomeLiterals() {
        assertThat(Stream.of(
                                null,
                                1,
                                'c',
                                Size.LARGE,
                                new BigDecimal("0.050"),
                                new BigDecimal("1e2"),
                                new byte[] {-1},
                                LocalDateTime.of(2020, 1, 2, 3, 4),
                                Instant.ofEpochSecond(0, 1999),
                                Duration.ofSeconds(-1),
                                Period.ofYears(1))
                        .map(Encoders::literal)
                        .map(literal -> literal.type().typeName() + " " + literal.value()))
                .containsExactly(
                        "void null",
                        "int 1",
                        "string c",
                        "string LARGE",
                        "decimal(3,3) 0.050",
                        "decimal(3,0) 100",
                        "binary ff",
                        "timestamp_ntz 2020-01-02T03:04:00",
                        "timestamp 1970-01-01T00:00:00.000001Z",
                        "interval day to second -1000000",
                        "interval year to month 12");
    }

    private static String schema(Class<?> type) {
        return SchemaText.print(Encoders.of(type).schema());
    }
}
