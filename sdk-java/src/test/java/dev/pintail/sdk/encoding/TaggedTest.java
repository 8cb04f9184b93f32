package dev.pintail.sdk.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.sdk.Pair;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.VectorReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaggedTest {
    private final Samples samples = new Samples(3);
    private final List<Supplier<Comparable<?>>> comparables = List.of(
            samples::integer,
            samples::real,
            samples::instant,
            () -> samples.text() + (char) (0xD7FF + samples.below(3) * 0x400) + samples.text(),
            samples::text,
            () -> (int) samples.integer(),
            () -> (short) samples.integer(),
            () -> (byte) samples.integer(),
            () -> (char) samples.integer(),
            () -> (float) samples.real(),
            () -> samples.below(2) == 0,
            () -> BigInteger.valueOf(samples.integer()).pow(samples.below(4)),
            () -> BigDecimal.valueOf((samples.below(41) - 20) * 5L, samples.below(5) - 2),
            () -> BigDecimal.valueOf(samples.integer(), samples.below(40)),
            () -> new UUID(samples.below(3) - 1, samples.integer()),
            () -> DayOfWeek.of(1 + samples.below(7)),
            () -> Duration.ofSeconds(samples.integer(), samples.below(2)),
            () -> zoned().toLocalDate(),
            () -> zoned().toLocalTime(),
            () -> zoned().toLocalDateTime(),
            () -> zoned().toOffsetDateTime(),
            () -> zoned().getOffset(),
            () -> YearMonth.from(zoned()),
            () -> MonthDay.from(zoned()),
            () -> Year.from(zoned()),
            this::zoned);

    private record Two(Object first, Object second) {}

    private record Caseless(String text) {
        @Override
        public final boolean equals(Object other) {
            return other instanceof Caseless that && text.equalsIgnoreCase(that.text);
        }

        @Override
        public int hashCode() {
            return text.length();
        }
    }

    @Test
    void keysSortAsTheirValuesDo() {
        for (Supplier<Comparable<?>> kind : comparables) {
            for (int i = 0; i < 300; i++) {
                Comparable<Object> left = Codec.cast(kind.get());
                Object right = kind.get();
                int order = Arrays.compareUnsigned(key(left), key(right));
                assertThat(order == 0).as("%s and %s", left, right).isEqualTo(left.equals(right));
                if (left.compareTo(right) != 0) {
                    assertThat(Integer.signum(order))
                            .as("%s and %s", left, right)
                            .isEqualTo(Integer.signum(left.compareTo(right)));
                }
            }
        }
    }

    @Test
    void anyValueComesBackAndOnlyEqualKeysShareBytes() {
        List<Object> values = Stream.generate(() -> value(3)).limit(3000).toList();
        List<Object> copies = Trips.through(Encoders.tagged(), values);

        assertThat(copies).isEqualTo(values);
        assertThat(Trips.through(Encoders.taggedKey(), values)).isEqualTo(values);
        assertThat(values.stream()
                        .map(value -> HexFormat.of().formatHex(key(value)))
                        .distinct()
                        .count())
                .isEqualTo(new HashSet<>(values).size());
    }

    @Test
    void equalCollectionsAreOneKeyWhateverTheirClassAndOrder() {
        assertThat(key(new LinkedHashSet<>(List.of("a", "b")))).isEqualTo(key(new LinkedHashSet<>(List.of("b", "a"))));
        assertThat(key(Map.of(1, 2, 17, 4, 33, 5))).isEqualTo(key(new HashMap<>(Map.of(33, 5, 17, 4, 1, 2))));
        assertThat(key(Pair.of("a", 1))).isEqualTo(key(Pair.of("a", 1))).isNotEqualTo(key(Pair.of("a", 2)));
        assertThat(key(List.of(1))).isEqualTo(key(Arrays.asList(1)));
        assertThat(key(Double.NaN)).isEqualTo(key(Double.longBitsToDouble(-1)));
        assertThat(Stream.of(null, List.of(), List.of("a"), List.of("a", "b"), List.of("a\0"))
                        .map(TaggedTest::key)
                        .toList())
                .isSortedAccordingTo(Arrays::compareUnsigned);
    }

    @Test
    void aKeyOfUnknownEqualityIsRefusedByName() {
        assertThatThrownBy(() -> key(new Two(1, new int[0]))).hasMessageStartingWith("int[] cannot be a key");
        assertThatThrownBy(() -> key(new Caseless("a"))).hasMessageContainingAll("Caseless", "its own equals");
        assertThatThrownBy(() -> key(URI.create("a:b"))).hasMessageContainingAll("java.net.URI", "Use a record");
        assertThatThrownBy(() -> key(new TreeSet<>())).hasMessageContainingAll("TreeSet", "Set.copyOf");
    }

    @Test
    void otherClassesAreSerialisedWithTheRecordsInsideThem() {
        Map<String, Two> sorted = new TreeMap<>(Comparator.reverseOrder());
        sorted.put("a", new Two(1, Optional.empty()));

        assertThat(Trips.through(Encoders.tagged(), List.of(sorted)).get(0))
                .isInstanceOf(TreeMap.class)
                .isEqualTo(sorted);
        assertThatThrownBy(() -> Encoders.tagged().encode(List.of(new Two(1, new Object()))))
                .hasMessageStartingWith("java.lang.Object cannot be stored");
    }

    @Test
    void aValueThatHoldsItselfIsSerialisedOrRefused() {
        List<Object> loop = new ArrayList<>();
        loop.add(List.of(loop));
        List<?> copy = (List<?>) Trips.through(Encoders.tagged(), List.of(loop)).get(0);

        assertThat(((List<?>) copy.get(0)).get(0) == copy).isTrue();
        assertThatThrownBy(() -> key(loop)).hasMessageContaining("holds itself");
    }

    @Test
    void classesComeFromTheContextClassLoader(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Users.java"), """
                public class Users implements java.util.function.Supplier<Object> {
                    private record Secret(int n) {}
                    private static class Plain implements java.io.Serializable { public String toString() { return "plain"; } }
                    public Object get() { return java.util.List.of(new Secret(1), new Plain()); }
                }""");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        try (URLClassLoader users = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            Object value =
                    ((Supplier<?>) users.loadClass("Users").getConstructor().newInstance()).get();
            Batch batch = Encoders.tagged().encode(List.of(value)).get(0);
            assertThatThrownBy(() -> Encoders.tagged().decode(batch)).hasMessageContaining("Users$Secret");

            thread.setContextClassLoader(users);
            assertThat(Encoders.tagged().decode(batch)).hasToString("[[Secret[n=1], plain]]");
        } finally {
            thread.setContextClassLoader(original);
        }
    }

    private ZonedDateTime zoned() {
        Instant instant = samples.below(2) == 0 ? Instant.EPOCH : samples.instant();
        return instant.atZone(
                ZoneId.of(List.of("UTC", "Z", "Europe/Paris", "-03:30").get(samples.below(4))));
    }

    private Object value(int depth) {
        return switch (samples.below(depth == 0 ? 4 : 10)) {
            case 0 -> samples.below(2) == 0 ? null : Period.of(samples.below(2), samples.below(20), -samples.below(2));
            case 4 -> samples.several(() -> value(depth - 1));
            case 5 -> new HashSet<>(samples.several(() -> value(depth - 1)));
            case 6 -> Collections.singletonMap(value(depth - 1), value(depth - 1));
            case 7 -> new Two(value(depth - 1), value(depth - 1));
            case 8 -> Optional.ofNullable(value(depth - 1));
            case 9 -> Row.of(samples.several(() -> value(depth - 1)).toArray());
            default -> comparables.get(samples.below(comparables.size())).get();
        };
    }

    private static byte[] key(Object value) {
        Batch batch =
                Encoders.taggedKey().encode(Collections.singletonList(value)).get(0);
        return new VectorReader(batch.columns().get(0)).bytesAt(0);
    }
}
