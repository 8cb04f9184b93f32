package dev.pintail.benchmarks.programs;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The steps that every engine is taken through, in a JVM of its own.
 *
 * @param warmUp the folder of the inputs for untimed runs
 * @param timed that for the timed runs
 */
public record Schedule(Path warmUp, Path timed, int runs, List<Workload> workloads) {
    /** Reads what {@link #arguments} gave. */
    public static Schedule parse(String[] arguments) {
        return new Schedule(
                Path.of(arguments[0]),
                Path.of(arguments[1]),
                Integer.parseInt(arguments[2]),
                Arrays.stream(arguments).skip(3).map(Workload::valueOf).toList());
    }

    public List<String> arguments() {
        return Stream.concat(Stream.of(warmUp, timed, runs), workloads.stream())
                .map(Object::toString)
                .toList();
    }

    /** Writes each {@link Trial} as a line on standard output. */
    public void run(Programs programs) {
        workloads.forEach(workload -> workload.time(programs, warmUp));
        for (int pass = 0; pass < runs; pass++) {
            for (Workload workload : workloads) {
                // No workload pays for the garbage of the one before.
                System.gc();
                System.out.println(workload.time(programs, timed).line());
            }
        }
    }
}
