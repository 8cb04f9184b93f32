package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.table.Split;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds the executor that has most of a task's input: shuffle output that it holds, and splits that it read last, and
 * so has on its disk or, if they are Arrow files, in its memory.
 */
final class LocalityPolicy {
    private static final int SPLITS_REMEMBERED = 100_000;

    private final SequencedMap<Split, String> lastReaders = new LinkedHashMap<>();

    void noteRead(Slice slice, String executor) {
        for (Split split : splits(slice)) {
            lastReaders.putLast(split, executor);
            if (lastReaders.size() > SPLITS_REMEMBERED) {
                lastReaders.pollFirstEntry();
            }
        }
    }

    /** The executor named may have exited since. */
    Optional<String> nearest(Slice slice, ShuffleInputs shuffles) {
        Map<String, Long> bytesAtHand = new TreeMap<>(shuffles.bytesByHolder(slice));
        for (Split split : splits(slice)) {
            String reader = lastReaders.get(split);
            if (reader != null) {
                bytesAtHand.merge(reader, split.size().bytes(), Long::sum);
            }
        }
        return bytesAtHand.entrySet().stream()
                .filter(held -> held.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    static List<Split> splits(Slice slice) {
        return slice.portions().stream()
                .flatMap(portion -> portion instanceof Portion.Splits part ? part.splits().stream() : Stream.empty())
                .toList();
    }
}
