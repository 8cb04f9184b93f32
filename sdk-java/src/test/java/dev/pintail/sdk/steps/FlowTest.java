package dev.pintail.sdk.steps;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.function.Function2;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowTest {
    private static final Site FIRST = new Site("map", "App.java", 1);
    private static final Site SECOND = new Site("mapPartitions", "App.java", 2);
    private static final Encoder<Long> LONGS = Encoders.of(Long.class);
    private static final Flow<Long> INPUT = Flow.reading(LONGS);

    private final Path folder;
    private final FakeContext context;

    FlowTest(@TempDir Path folder) {
        this.folder = folder;
        this.context = new FakeContext(0, new DataSize(64 << 10), folder);
    }

    @Test
    void pullingGivesWhatPushingGives() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            Flow<Long> pushed = INPUT;
            Flow<Long> pulled = INPUT;
            for (int length = random.nextInt(6); length > 0; length--) {
                UnaryOperator<Flow<Long>> operation = operation(random.nextInt(6), 1 + random.nextInt(900));
                pushed = operation.apply(pushed);
                pulled = operation.apply(pulled);
                pulled =
                        random.nextBoolean() ? pulled : pulled.mapPartitions(SECOND, (partition, elements) -> elements);
            }
            List<Batch> input = new ArrayList<>(numbers(random.nextInt(3) * 400));
            input.addAll(numbers(random.nextInt(3)));

            assertThat(context.run(pulled, input)).as("seed %d", seed).isEqualTo(context.run(pushed, input));
        }
    }

    @Test
    void aFullTableIsEmptiedAndLosesNothing() {
        List<Entry<Long, Long>> partial = context.run(sums(INPUT, value -> value / 10), numbers(50_003));

        assertThat(partial.size())
                .as("some keys were cut by a flush, but most were combined")
                .isBetween(5_002, 5_100);
        assertThat(partial.stream().collect(groupingBy(Entry::key, summingLong(Entry::value))))
                .isEqualTo(LongStream.range(0, 50_003)
                        .boxed()
                        .collect(groupingBy(value -> value / 10, summingLong(value -> value))));
    }

    @Test
    void aLargeTableTellsEveryKindOfKeyApartAndKeepsAnyState() {
        Random random = new Random(1);
        List<Entry<Object, Object>> pairs = Stream.generate(() -> random.nextInt(3_000))
                .<Entry<Object, Object>>map(n -> new Entry<>(
                        List.<Object>of(
                                        n,
                                        (long) n,
                                        n + (1L << 61),
                                        "" + n,
                                        "\0" + n,
                                        "é" + n,
                                        "a long key " + n,
                                        "Aa" + n + " collides",
                                        "BB" + n + " collides")
                                .get(random.nextInt(9)),
                        List.<Object>of(n, (long) n, Long.MIN_VALUE, -0.0, n / 2.0, "text")
                                .get(random.nextInt(6))))
                .limit(100_001)
                .toList();
        Encoder<Entry<Object, Object>> encoder = Encoders.tagged();
        Function2<Object, Object, Object> either = (first, second) -> first.hashCode() % 2 == 0 ? second : first;
        Map<Object, Object> expected = new HashMap<>();
        pairs.forEach(
                pair -> expected.merge(pair.key(), pair.value(), (first, second) -> FIRST.call(either, first, second)));

        List<Entry<Object, Object>> combined = new FakeContext(0, DataSize.ofMebibytes(64), folder)
                .run(
                        Flow.<Object, Object, Object, Entry<Object, Object>>combined(
                                Flow.reading(encoder), FIRST, value -> value, either, Entry::new),
                        encoder.encode(pairs));

        assertThat(combined.stream().collect(Collectors.toMap(Entry::key, Entry::value)))
                .isEqualTo(expected);
    }

    @Test
    void combiningStopsOnceItHasNotHelped() {
        assertThat(context.run(sums(INPUT, value -> Math.min(value, 5_000)), numbers(10_000)))
                .hasSize(10_000);
    }

    @Test
    void aStateThatGrowsIsFlushedToo() {
        Flow<Entry<Integer, Integer>> sizes = Flow.<Integer, Long, List<Long>, Entry<Integer, Integer>>combined(
                INPUT.map(FIRST, value -> new Entry<>(0, value)),
                FIRST,
                value -> new ArrayList<>(List.of(value)),
                (list, value) -> {
                    list.add(value);
                    return list;
                },
                (key, list) -> new Entry<>(key, list.size()));

        assertThat(context.run(sizes, numbers(100_000))).allMatch(size -> size.value() < 5_000);
    }

    @Test
    void aLargeGroupGoesToDiskAndCanBeReadAgainAndKept() {
        List<Long> values = LongStream.range(0, 3_000).boxed().toList();
        List<Batch> rows = new KeyedEncoder<String, Long, Entry<String, Long>>(
                        Encoders.taggedKey(), Encoders.tagged(), Entry::new)
                .encode(values.stream()
                        .map(value -> new Entry<>(value < 2 ? "cold" : "hot", value))
                        .toList());
        Flow<List<List<?>>> twice = Flow.<String, List<List<?>>>groups(
                List.of(Encoders.tagged()), (key, sides) -> List.of(List.copyOf(sides.get(0)), sides.get(0)));

        assertThat(context.run(twice, rows))
                .containsExactly(
                        Collections.nCopies(2, values.subList(0, 2)), Collections.nCopies(2, values.subList(2, 3_000)));
        assertThat(folder).isNotEmptyDirectory();
    }

    @Test
    void aLaterFunctionCanNeitherHideAFailureNorTakeTheBlame() {
        Flow<Long> failing = INPUT.map(FIRST, value -> {
            throw new IOException("no " + value, new IllegalStateException("deeper"));
        });
        Flow<String> hiding = failing.mapPartitions(SECOND, (partition, elements) -> {
            try {
                return List.of("read " + elements.next()).iterator();
            } catch (PintailException e) {
                return List.of("hidden").iterator();
            }
        });

        assertThatThrownBy(() -> context.run(hiding, numbers(1))).isInstanceOfSatisfying(PintailException.class, e -> {
            assertThat(e.failure().origin()).isEqualTo(FIRST.origin());
            assertThat(e)
                    .hasMessageContainingAll(
                            "map failed: java.io.IOException: no 0",
                            "Caused by java.lang.IllegalStateException: deeper");
        });
    }

    @ParameterizedTest
    @CsvSource({"WITHOUT_REPLACEMENT, 0.3", "WITH_REPLACEMENT, 0.3", "WITH_REPLACEMENT, 2.5"})
    void aSampleHasItsSizeAndFollowsItsSeedAndPartition(Sampling sampling, double fraction) {
        Flow<Long> flow = INPUT.sample(FIRST, sampling, fraction, 7);
        List<Long> sample = context.run(flow, numbers(20_000));

        assertThat((double) sample.size()).isCloseTo(20_000 * fraction, within(4 * Math.sqrt(20_000 * fraction)));
        assertThat(sample)
                .isEqualTo(context.run(flow, numbers(20_000)))
                .isNotEqualTo(new FakeContext(1, context.memory(), folder).run(flow, numbers(20_000)));
    }

    private static UnaryOperator<Flow<Long>> operation(int kind, int n) {
        return flow -> switch (kind) {
            case 0 -> flow.filter(FIRST, value -> value % 3 != n % 3);
            case 1 ->
                flow.flatMap(
                        FIRST,
                        value -> Collections.nCopies((int) (value % 3), value + 1)
                                .iterator());
            case 2 -> sums(flow, value -> value / 2 % n).map(FIRST, Entry::value);
            case 3 ->
                Flow.<Long, Long, Long>merged(
                        flow.map(FIRST, value -> new Entry<>(value / 3, value)), FIRST, Long::sum, (key, sum) -> sum);
            case 4 -> flow.least(FIRST, n, Comparator.naturalOrder());
            default -> flow.limit(FIRST, n);
        };
    }

    private static Flow<Entry<Long, Long>> sums(Flow<Long> values, LongUnaryOperator key) {
        return Flow.<Long, Long, Long, Entry<Long, Long>>combined(
                values.map(FIRST, value -> new Entry<>(key.applyAsLong(value), value)),
                FIRST,
                value -> value,
                Long::sum,
                Entry::new);
    }

    private static List<Batch> numbers(int count) {
        return LONGS.encode(LongStream.range(0, count).boxed().toList());
    }
}
