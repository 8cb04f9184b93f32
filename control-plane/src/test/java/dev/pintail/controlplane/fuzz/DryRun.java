package dev.pintail.controlplane.fuzz;

import dev.pintail.controlplane.rest.Requests;
import dev.pintail.planner.JobContext;
import dev.pintail.planner.Plan;
import dev.pintail.planner.Planner;
import dev.pintail.planner.StagePlanner;
import dev.pintail.protocol.catalog.Metastore;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.Offer;
import dev.pintail.protocol.type.DataSize;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Takes a request's body as far as it goes without an executor: reading, storing, planning and cutting every stage. */
final class DryRun {
    private static final List<Offer> OFFERS = List.of(new Offer(2, new ExecutorSize(1, DataSize.ofMebibytes(2048))));

    private DryRun() {}

    /** The dice say how large each stage turns out. */
    static void of(byte[] body, Dice dice) {
        JobRequest request = Json.read(Json.write(Requests.read(body)), JobRequest.class);
        if (request.program() != null) {
            return;
        }

        if (Planner.plan(request, context()) instanceof Plan.Query(List<Plan.Target> targets, StagePlanner stages)) {
            cut(stages, targets.size(), dice);
        }
    }

    static JobContext context() {
        return new JobContext(
                MadeUpTables::open,
                Metastore.EMPTY,
                _ -> {
                    throw new PintailException(ErrorCode.UNSUPPORTED, "A dry run computes nothing");
                },
                new AtomicInteger()::incrementAndGet,
                OFFERS,
                Instant.EPOCH,
                "nobody");
    }

    private static void cut(StagePlanner stages, int targets, Dice dice) {
        Deque<Stage> running = new ArrayDeque<>(stages.start(IntStream.range(0, targets)
                .mapToObj(target -> Optional.<Output>of(new Output.Result("target-" + target)))
                .toList()));
        int delivered = 0;
        while (!running.isEmpty()) {
            Stage stage = running.removeFirst();
            Output output = asExecutorsRead(stage.fragment()).output();
            delivered += output instanceof Output.Result ? 1 : 0;
            running.addAll(stages.finished(stage.id(), product(output, dice)));
        }
        if (delivered != targets) {
            throw new AssertionError(delivered + " of " + targets + " outputs have a stage");
        }
    }

    private static Fragment asExecutorsRead(Fragment fragment) {
        try {
            return Json.read(Json.write(fragment), Fragment.class);
        } catch (RuntimeException e) {
            // Without its cause, which may blame the user for what the planner wrote.
            throw new AssertionError("An executor could not read its task: " + e);
        }
    }

    private static Product product(Output output, Dice dice) {
        long rows = dice.pick(List.of(0L, 1L, 1000L, 100_000_000L));
        int partitions = output instanceof Output.Shuffle shuffle ? shuffle.partitions() : 0;
        return new Product(
                rows * partitions,
                Collections.nCopies(partitions, new Product.PartitionSize(rows, new DataSize(16 * rows))),
                dice.some(3, () -> List.of("0" + dice.below(10))),
                List.of());
    }
}
