package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.ToExecutor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The shuffles that a stage reads. */
final class ShuffleInputs {
    /**
     * One of them, at its position among the fragment's inputs.
     *
     * @param broadcast whether several tasks all read the same part of it
     */
    private record Reading(int input, int stage, Shuffle shuffle, boolean broadcast) {
        Portion.Partitions range(Slice slice) {
            return (Portion.Partitions) slice.portions().get(input);
        }

        boolean isWide(Slice slice) {
            return shuffle.isWide(range(slice));
        }
    }

    /** The outputs that one task reads, and a test for the addresses that it reads them from. */
    record Sources(List<ToExecutor.Upstream> upstream, List<ToExecutor.WideInput> wide, Predicate<String> addresses) {}

    private final List<Reading> readings;
    private final List<Integer> stages;

    private ShuffleInputs(List<Reading> readings) {
        this.readings = readings;
        this.stages = readings.stream().map(Reading::stage).distinct().toList();
    }

    /**
     * Finds a new stage's inputs among the job's earlier stages.
     *
     * @throws PintailException if the stage is malformed, so that it harms only its own job
     */
    static ShuffleInputs resolve(Stage stage, Map<Integer, StageRun> earlier) {
        List<Input> inputs = stage.fragment().inputs();
        require(!earlier.containsKey(stage.id()), stage, "was submitted twice");
        require(!stage.tasks().isEmpty(), stage, "has no tasks");
        require(
                stage.tasks().stream().allMatch(slice -> slice.portions().size() == inputs.size()),
                stage,
                "has a task without one portion for each input");
        List<Reading> readings = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            if (inputs.get(input) instanceof Input.FromStage from) {
                readings.add(reading(stage, input, earlier.get(from.stage())));
            }
        }
        return new ShuffleInputs(readings);
    }

    List<Integer> stages() {
        return stages;
    }

    double bytes() {
        return readings.stream()
                .mapToDouble(reading -> (double) reading.shuffle().size().bytes())
                .sum();
    }

    double bytes(Slice slice) {
        return readings.stream()
                .mapToDouble(reading -> (double) reading.shuffle().bytes(reading.range(slice)))
                .sum();
    }

    /**
     * Names the rows that they now hold.
     *
     * @see Edition
     */
    long edition(ToLongFunction<Edition> aspect) {
        return readings.stream()
                .mapToLong(reading -> aspect.applyAsLong(reading.shuffle().edition()))
                .reduce(0, Edition::combine);
    }

    /** What a task is told to read. */
    Sources sources(Slice slice) {
        List<ToExecutor.Upstream> upstream = new ArrayList<>();
        List<ToExecutor.WideInput> wide = new ArrayList<>();
        List<Set<String>> addresses = new ArrayList<>();
        for (Reading reading : readings) {
            Shuffle shuffle = reading.shuffle();
            if (reading.isWide(slice)) {
                wide.add(new ToExecutor.WideInput(
                        reading.input(), shuffle.directory().roster(), shuffle.rows(reading.range(slice))));
                addresses.add(shuffle.directory().addresses());
            } else {
                upstream.addAll(shuffle.upstream(reading.input(), reading.range(slice)));
            }
        }
        addresses.add(upstream.stream().map(ToExecutor.Upstream::address).collect(Collectors.toSet()));
        return new Sources(upstream, wide, address -> addresses.stream().anyMatch(some -> some.contains(address)));
    }

    /**
     * How much of a task's input each executor holds. Broadcasts are left out, and so is what most outputs have a part
     * of: both would draw every task alike.
     */
    Map<Executor, Long> bytesByHolder(Slice slice) {
        Map<Executor, Long> bytes = new LinkedHashMap<>();
        for (Reading reading : readings) {
            if (!reading.broadcast() && !reading.isWide(slice)) {
                reading.shuffle().addBytesByHolder(reading.range(slice), bytes);
            }
        }
        return bytes;
    }

    private static Reading reading(Stage stage, int input, @Nullable StageRun source) {
        if (source == null || !source.isAnnounced()) {
            throw malformed(stage, "reads a stage that has not finished");
        }
        Shuffle shuffle = source.output();
        Set<Portion> portions =
                stage.tasks().stream().map(slice -> slice.portions().get(input)).collect(Collectors.toSet());
        require(
                portions.stream()
                        .allMatch(portion -> portion instanceof Portion.Partitions range && shuffle.has(range)),
                stage,
                "reads partitions that stage " + source.id() + " did not write");
        return new Reading(
                input,
                source.id(),
                shuffle,
                portions.size() == 1 && stage.tasks().size() > 1);
    }

    private static void require(boolean condition, Stage stage, String otherwise) {
        if (!condition) {
            throw malformed(stage, otherwise);
        }
    }

    private static PintailException malformed(Stage stage, String problem) {
        return new PintailException(ErrorCode.INTERNAL_ERROR, "Stage " + stage.id() + " " + problem);
    }
}
