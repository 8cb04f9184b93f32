package dev.pintail.benchmarks;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.programs.Digest;
import dev.pintail.benchmarks.programs.Trial;
import dev.pintail.benchmarks.programs.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The trials of the SDK's benchmark. A workload's first trial gives the answer that the others are held to. */
final class Trials {
    private final Set<Contender> contenders = new LinkedHashSet<>();
    private final Map<Workload, Digest> expected = new LinkedHashMap<>();
    private final ListMultimap<Cell, Duration> times = ArrayListMultimap.create();
    private final List<String> faults = new ArrayList<>();

    void add(Contender contender, Trial trial) {
        contenders.add(contender);
        times.put(new Cell(contender, trial.workload()), trial.time());
        Digest answer = expected.computeIfAbsent(trial.workload(), first -> trial.answer());
        String name = contender.title() + ", " + trial.workload().title();
        if (trial.answer().count() == 0) {
            faults.add(name + ": no rows to compare");
        } else if (!trial.answer().equals(answer)) {
            faults.add(name + ": the answer has " + trial.answer() + ", not " + answer);
        }
    }

    List<String> faults() {
        return List.copyOf(faults);
    }

    /** A row for each workload. Each contender after the first is compared with the first. */
    String table() {
        List<List<String>> rows = new ArrayList<>();
        List<String> header = new ArrayList<>(List.of("Workload", "Rows in the answer"));
        contenders.forEach(contender -> header.add(contender.title()));
        contenders.stream().skip(1).forEach(contender -> header.add("Times as fast"));
        rows.add(header);
        expected.forEach((workload, answer) -> {
            List<Duration> medians = contenders.stream()
                    .map(contender -> median(contender, workload))
                    .toList();
            List<String> row =
                    new ArrayList<>(List.of(workload.title(), String.format(Locale.ROOT, "%,d", answer.count())));
            medians.forEach(time -> row.add(Report.seconds(time)));
            medians.stream().skip(1).forEach(time -> row.add(Report.ratio(medians.get(0), time)));
            rows.add(row);
        });
        return Report.table(rows);
    }

    /** The middle time or, of two, the slower. */
    Duration median(Contender contender, Workload workload) {
        List<Duration> sorted =
                times.get(new Cell(contender, workload)).stream().sorted().toList();
        return sorted.get(sorted.size() / 2);
    }

    private record Cell(Contender contender, Workload workload) {}
}
