package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.ProgramRuns;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.benchmarks.programs.Input;
import dev.pintail.benchmarks.programs.Schedule;
import dev.pintail.benchmarks.programs.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "sdk", description = "Times the same Java programs on Spark and on two executors.")
final class SdkBenchmark extends Benchmark {
    /** The size of the warm-up's inputs, beside those that are timed. */
    private static final double WARM_UP = 0.1;

    @Option(names = "--workloads", split = ",", paramLabel = "NAME", description = "Any of ${COMPLETION-CANDIDATES}.")
    private Set<Workload> workloads = EnumSet.complementOf(EnumSet.of(Workload.TASKS));

    @Option(names = "--fraction", paramLabel = "N", description = "The share of the full inputs to use.")
    private double fraction = 1;

    @Option(names = "--engines", split = ",", paramLabel = "NAME", description = "The engines to time.")
    private List<Contender> contenders = new ArrayList<>(ProgramRuns.CONTENDERS);

    @Option(names = "--runs", paramLabel = "N", description = "Timed passes; each program's median is reported.")
    private int runs = 1;

    @Override
    Report run(Setup setup) throws IOException {
        require(runs > 0 && fraction > 0, "--runs and --fraction must be above zero");
        require(ProgramRuns.CONTENDERS.containsAll(contenders), "--engines must be among spark,pintail_2");
        System.err.println("Generating the data");
        Schedule schedule = new Schedule(
                generate(setup.scratch().resolve("warm-up"), fraction * WARM_UP),
                generate(setup.scratch().resolve("timed"), fraction),
                runs,
                workloads.stream().sorted().toList());
        Trials trials = new Trials();
        for (Contender contender : contenders) {
            System.err.println(contender.title() + ": warming up");
            ProgramRuns.run(contender, setup, schedule, trial -> {
                trials.add(contender, trial);
                System.err.println(
                        contender.title() + ": " + trial.workload().title() + " " + Report.seconds(trial.time()));
            });
        }
        return new Report(describe(setup) + "\n\n" + trials.table(), trials.faults());
    }

    private Path generate(Path data, double size) throws IOException {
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

    private String describe(Setup setup) {
        String sizes = inputs().stream()
                .map(input -> String.format(Locale.ROOT, "%,d %s", new Generator(fraction).size(input), input.unit()))
                .collect(Collectors.joining("; "));
        return "Java programs, with %d cores and %s for each engine. Timed passes: %d. Inputs: %s."
                .formatted(setup.cores(), setup.memory(), runs, sizes);
    }
}
