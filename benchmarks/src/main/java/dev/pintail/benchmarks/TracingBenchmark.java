package dev.pintail.benchmarks;

import dev.pintail.benchmarks.engine.Meter;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.OtlpReceiver;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.workload.Tpch;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.awaitility.Awaitility;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * What tracing costs in CPU time, over all of a server's processes. One server records requests and exports every
 * trace, and another does neither. Every job is on two executors, so that it has many tasks and Flight fetches.
 */
@Command(name = "tracing", description = "Compares the CPU time of TPC-H with tracing on and off.")
final class TracingBenchmark extends Benchmark {
    private static final int EXECUTORS = 2;

    private final List<String> queries = Suite.TPCH.queries();

    @Option(names = "--scale", paramLabel = "N", description = "The scale factor.")
    private BigDecimal scale = BigDecimal.ONE;

    @Option(names = "--runs", paramLabel = "N", description = "Timed passes of each server.")
    private int runs = 10;

    @Override
    Report run(Setup setup) throws IOException {
        require(runs > 0 && scale.signum() > 0, "--runs and --scale must be above zero");
        Tpch tpch = Tpch.generate(setup.pintail(), scale, data());
        List<Duration> traced = new ArrayList<>();
        List<Duration> plain = new ArrayList<>();
        try (OtlpReceiver receiver = new OtlpReceiver();
                Server on = Server.start(setup.pintail().with(receiver.environment()));
                Server off = Server.start(setup.pintail().with("PINTAIL_TRACE_REQUESTS", "0"))) {
            Runnable tracedPass = () -> {
                int expected = receiver.requests().size() + queries.size();
                pass(on, tpch);
                Awaitility.await("every trace").until(() -> receiver.requests().size() == expected);
            };
            System.err.println("Warming up");
            tracedPass.run();
            pass(off, tpch);
            List<Runnable> turns = new ArrayList<>(List.of(
                    () -> traced.add(cpuTime(on, tracedPass)), () -> plain.add(cpuTime(off, () -> pass(off, tpch)))));
            for (int run = 0; run < runs; run++) {
                turns.forEach(Runnable::run);
                // Each goes first as often as the other, so that a drift favours neither.
                Collections.reverse(turns);
                System.err.println("On " + Report.seconds(traced.get(run)) + ", off " + Report.seconds(plain.get(run)));
            }
        }
        return report(traced, plain);
    }

    private void pass(Server server, Tpch tpch) {
        Jobs jobs = server.jobs();
        for (String query : queries) {
            jobs.forEachRow(jobs.run(tpch.query(query), Jobs.executors(EXECUTORS)), row -> {});
        }
    }

    private Report report(List<Duration> traced, List<Duration> plain) {
        String table = Report.table(
                List.of(List.of("Tracing", "Median CPU time", "Least", "Most"), row("On", traced), row("Off", plain)));
        double cost = 100.0 * median(traced).toNanos() / median(plain).toNanos() - 100;
        return new Report(
                String.format(
                        Locale.ROOT,
                        "%d TPC-H queries on %d executors. Alternating passes: %d of each, after one to warm up.%n%n%s%n"
                                + "Tracing changes CPU time by %+.1f%%.%n",
                        queries.size(),
                        EXECUTORS,
                        runs,
                        table,
                        cost),
                List.of());
    }

    private static List<String> row(String name, List<Duration> times) {
        return List.of(
                name,
                Report.seconds(median(times)),
                Report.seconds(Collections.min(times)),
                Report.seconds(Collections.max(times)));
    }

    private static Duration median(List<Duration> times) {
        List<Duration> sorted = times.stream().sorted().toList();
        return sorted.get((sorted.size() - 1) / 2)
                .plus(sorted.get(sorted.size() / 2))
                .dividedBy(2);
    }

    private static Duration cpuTime(Server server, Runnable work) {
        try (Meter meter = new Meter(server.invocation()::descendants)) {
            work.run();
            return meter.cpuTime();
        }
    }
}
