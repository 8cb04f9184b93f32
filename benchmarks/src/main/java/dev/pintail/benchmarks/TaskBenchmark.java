package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.ProgramRuns;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.benchmarks.programs.Programs;
import dev.pintail.benchmarks.programs.Schedule;
import dev.pintail.benchmarks.programs.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "tasks", description = "Counts the trivial tasks that Spark and two executors run in a second.")
final class TaskBenchmark extends Benchmark {
    @Option(names = "--engines", split = ",", paramLabel = "NAME", description = "The engines to time.")
    private List<Contender> contenders = new ArrayList<>(ProgramRuns.CONTENDERS);

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Timed jobs, after one to warm up; the median is reported.")
    private int runs = 3;

    @Override
    Report run(Setup setup) throws IOException {
        require(runs > 0, "--runs must be above zero");
        require(ProgramRuns.CONTENDERS.containsAll(contenders), "--engines must be among spark,pintail_2");
        Schedule schedule = new Schedule(setup.scratch(), setup.scratch(), runs, List.of(Workload.TASKS));
        Trials trials = new Trials();
        List<List<String>> rates = new ArrayList<>(List.of(List.of("Engine", "Tasks a second")));
        for (Contender contender : contenders) {
            System.err.println(contender.title() + ": warming up");
            ProgramRuns.run(contender, setup, schedule, trial -> trials.add(contender, trial));
            long rate = Duration.ofSeconds(Programs.TASKS).dividedBy(trials.median(contender, Workload.TASKS));
            rates.add(List.of(contender.title(), String.format(Locale.ROOT, "%,d", rate)));
        }
        String heading = String.format(
                Locale.ROOT,
                "A job of %,d trivial tasks, with %d cores for each engine. Timed jobs: %d.",
                Programs.TASKS,
                setup.cores(),
                runs);
        return new Report(String.join("\n\n", heading, trials.table(), Report.table(rates)), trials.faults());
    }
}
