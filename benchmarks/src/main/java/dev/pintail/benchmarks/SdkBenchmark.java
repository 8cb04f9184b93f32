package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.ProgramRuns;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.benchmarks.programs.Input;
import dev.pintail.benchmarks.programs.Schedule;
import dev.pintail.benchmarks.programs.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Times the same Java programs on Spark and on Pintail's SDK.
 *
 * @param fraction of the inputs' full size
 */
record SdkBenchmark(Setup setup, double fraction, List<Workload> workloads, int runs) {
    /** The size of the warm-up's inputs, beside those that are timed. */
    private static final double WARM_UP = 0.1;

    Report run(List<Contender> contenders) throws IOException {
        System.err.println("Generating the data");
        Schedule schedule =
                new Schedule(generate("warm-up", fraction * WARM_UP), generate("timed", fraction), runs, workloads);
        Trials trials = new Trials();
        for (Contender contender : contenders) {
            System.err.println(contender.title() + ": warming up");
            ProgramRuns.run(contender, setup, schedule, trial -> {
                trials.add(contender, trial);
                System.err.println(
                        contender.title() + ": " + trial.workload().title() + " " + Report.seconds(trial.time()));
            });
        }
        return new Report(describe() + "\n\n" + trials.table(), trials.faults());
    }

    private Path generate(String name, double size) throws IOException {
        Path data = setup.scratch().resolve(name);
        for (Input input : inputs()) {
            new Generator(size).write(input, data);
        }
        return data;
    }

    private List<Input> inputs() {
        return workloads.stream()
                .flatMap(workload -> workload.inputs().stream())
                .distinct()
                .sorted()
                .toList();
    }

    private String describe() {
        String sizes = inputs().stream()
                .map(input -> String.format(Locale.ROOT, "%,d %s", new Generator(fraction).size(input), input.unit()))
                .collect(Collectors.joining("; "));
        return "Java programs, with %d cores and %s for each engine. Timed passes: %d. Inputs: %s."
                .formatted(setup.cores(), setup.memory(), runs, sizes);
    }
}
