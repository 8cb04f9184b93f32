package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.e2e.workload.Spill;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "spill", description = "Sorts and joins tables of four times the memory of the one executor.")
final class SpillBenchmark extends Benchmark {
    private static final DataSize EXECUTOR = DataSize.parse("1g");
    private static final DataSize TABLE = EXECUTOR.times(4);

    @Override
    Report run(Setup setup) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        rows.add(List.of("Query", "Each table", "Time", "Shuffled", "Spilled by the kernel", "Peak RSS", "Limit"));
        for (Spill query : Spill.values()) {
            String name = query.name().toLowerCase(Locale.ROOT);
            System.err.println("Running the " + name);
            Spill.Result result = query.run(setup.pintail(), EXECUTOR, TABLE);
            rows.add(List.of(
                    name,
                    TABLE.toString(),
                    Report.seconds(result.time()),
                    result.metrics().shuffleBytes().toString(),
                    result.metrics().spilledBytes().toString(),
                    result.peakResident().toString(),
                    EXECUTOR.toString()));
            if (result.peakResident().exceeds(EXECUTOR)) {
                faults.add("The executor went over its limit in the " + name);
            }
        }
        return new Report(Report.table(rows), faults);
    }
}
