package dev.pintail.executor.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Routing;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RouterTest {
    private final Random random = new Random(1);

    @Test
    void aKeyHasOnePartitionWhateverLiesBesideIt() {
        List<byte @Nullable []> keys = new ArrayList<>(awkwardKeys(500));
        keys.add(null);
        Output.Shuffle shuffle = new Output.Shuffle(7, new Routing.Hashed());

        assertThat(route(shuffle, 1, keys.reversed()).reversed()).isEqualTo(route(shuffle, 0, keys));
    }

    @Test
    void keysThatDifferLittleAreSpreadEvenly() {
        List<byte @Nullable []> keys = new ArrayList<>();
        IntStream.range(0, 16_000).forEach(i -> keys.add(("customer-" + i).getBytes(StandardCharsets.UTF_8)));

        List<Integer> partitions = route(new Output.Shuffle(16, new Routing.Hashed()), 0, keys);

        assertThat(IntStream.range(0, 16).map(partition -> Collections.frequency(partitions, partition)))
                .allSatisfy(rows -> assertThat(rows).isBetween(850, 1150));
    }

    @Test
    void aRangeIsTheNumberOfBoundsThatAreNotAboveTheKey() {
        List<byte[]> bounds =
                awkwardKeys(20).stream().sorted(Arrays::compareUnsigned).toList();
        List<String> hex =
                bounds.stream().map(HexFormat.of().withUpperCase()::formatHex).toList();
        List<byte[]> keys =
                Stream.concat(bounds.stream(), awkwardKeys(2000).stream()).toList();
        List<Integer> expected = keys.stream()
                .map(key -> (int) bounds.stream()
                        .filter(bound -> Arrays.compareUnsigned(bound, key) <= 0)
                        .count())
                .toList();

        assertThat(route(new Output.Shuffle(21, new Routing.Ranged(hex, false, true)), 0, new ArrayList<>(keys)))
                .isEqualTo(expected);
        assertThat(route(new Output.Shuffle(21, new Routing.Ranged(hex, true, false)), 0, new ArrayList<>(keys)))
                .isEqualTo(expected.stream().map(partition -> 20 - partition).toList());
    }

    @Test
    void nullGoesToTheEndThatTheOrderNames() {
        List<byte @Nullable []> none = Collections.singletonList(null);
        List<String> bounds = List.of("01", "02");

        assertThat(route(new Output.Shuffle(3, new Routing.Ranged(bounds, true, true)), 0, none))
                .containsExactly(0);
        assertThat(route(new Output.Shuffle(3, new Routing.Ranged(bounds, false, false)), 0, none))
                .containsExactly(2);
    }

    @Test
    void tasksFillThePartitionsInOrder() {
        Output.Shuffle shuffle = new Output.Shuffle(2, new Routing.ByTask(4));

        assertThat(IntStream.range(0, 4)
                        .map(task -> route(shuffle, task, new ArrayList<>(awkwardKeys(1)))
                                .getFirst()))
                .containsExactly(0, 0, 1, 1);
    }

    /** Keys of few distinct bytes, so that many share their first word or are prefixes of others. */
    private List<byte[]> awkwardKeys(int count) {
        return Stream.generate(() -> {
                    byte[] key = new byte[random.nextInt(20)];
                    for (int i = 0; i < key.length; i++) {
                        key[i] = (byte) (random.nextInt(6) == 0 ? 0xFF : 0);
                    }
                    return key;
                })
                .limit(count)
                .toList();
    }

    private static List<Integer> route(Output.Shuffle shuffle, int task, List<byte @Nullable []> keys) {
        try (BufferAllocator allocator = new RootAllocator();
                VarBinaryVector column = new VarBinaryVector("key", allocator);
                ArrowBuf partitions = allocator.buffer((long) keys.size() * Integer.BYTES)) {
            for (int row = 0; row < keys.size(); row++) {
                if (keys.get(row) != null) {
                    column.setSafe(row, keys.get(row));
                }
            }
            column.setValueCount(keys.size());
            Router.of(shuffle, task).orElseThrow().route(VectorSchemaRoot.of(column), partitions);
            return IntStream.range(0, keys.size())
                    .mapToObj(row -> partitions.getInt((long) row * Integer.BYTES))
                    .toList();
        }
    }
}
