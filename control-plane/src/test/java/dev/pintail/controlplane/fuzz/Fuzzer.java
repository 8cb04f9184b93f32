package dev.pintail.controlplane.fuzz;

import com.google.common.base.Throwables;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Tries a run of seeds, and exits with 1 unless each input was planned or was refused cleanly as the user's fault. It is a
 * program so that its heap can be capped.
 */
final class Fuzzer {
    /** Only a hang guard: nearly every input takes a millisecond or two. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Pattern LEAKED = Pattern.compile("dev\\.pintail|java\\.(lang|util)|jackson|\\w+Exception\\b");
    private static final int LONGEST_SHOWN = 1500;

    private final SqlMutator sql = new SqlMutator(Corpus.read());
    private final ExecutorService planner = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().daemon().stackSize(64 << 20).factory());
    private final Map<String, Map<String, Integer>> outcomes = new TreeMap<>();

    /** Where each kind of fault was thrown. Only its first seed is shown. */
    private final Set<String> faults = new HashSet<>();

    private Fuzzer() throws IOException {}

    /** Takes the first seed, and how many to try. */
    static void main(String[] arguments) throws IOException, InterruptedException {
        long first = Long.parseLong(arguments[0]);
        Fuzzer fuzzer = new Fuzzer();
        for (long seed = first; seed < first + Long.parseLong(arguments[1]); seed++) {
            fuzzer.attempt(seed);
        }
        fuzzer.outcomes.forEach((kind, counts) -> System.out.println(kind + " " + counts));
        System.exit(fuzzer.faults.isEmpty() ? 0 : 1);
    }

    private void attempt(long seed) throws InterruptedException {
        Dice dice = new Dice(seed);
        String kind = dice.pick(List.of("sql", "sql", "dag", "dag", "bytes"));
        byte[] body = switch (kind) {
            case "sql" -> Json.write(sql.request(dice)).getBytes(StandardCharsets.UTF_8);
            case "dag" -> Json.write(DagMaker.request(dice)).getBytes(StandardCharsets.UTF_8);
            default -> ByteMutator.damage(Json.write(DagMaker.request(dice)), dice);
        };
        Future<?> run = planner.submit(() -> DryRun.of(body, dice));
        String outcome = "planned";
        try {
            run.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException thrown) {
            run.cancel(true);
            Failure failure = Failure.of(thrown);
            outcome = failure.code().name();
            if (failure.code().fault() != Fault.USER
                    || LEAKED.matcher(failure.message()).find()) {
                report(seed, body, Throwables.getRootCause(thrown));
            }
        }
        outcomes.computeIfAbsent(kind, _ -> new TreeMap<>()).merge(outcome, 1, Integer::sum);
    }

    private void report(long seed, byte[] body, Throwable fault) {
        List<StackTraceElement> places = Stream.of(fault.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.pintail"))
                .limit(3)
                .toList();
        if (faults.add(fault.getClass() + " " + places.stream().findFirst())) {
            System.out.printf(
                    "Seed %d: %s%n  at %s%n  %s%n",
                    seed,
                    StringUtils.abbreviate(fault.toString(), LONGEST_SHOWN),
                    places,
                    StringUtils.abbreviate(new String(body, StandardCharsets.UTF_8), LONGEST_SHOWN));
        }
    }
}
