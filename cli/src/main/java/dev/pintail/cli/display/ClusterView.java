package dev.pintail.cli.display;

import static dev.pintail.cli.display.Table.Column.left;
import static dev.pintail.cli.display.Table.Column.right;

import dev.pintail.cli.terminal.Output;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;

/** Executors and the decisions about them, laid out for people. */
public final class ClusterView {
    private final Output output;
    private final InstantSource clock;

    public ClusterView(Output output, InstantSource clock) {
        this.output = output;
        this.clock = clock;
    }

    /** One line an executor, and then how demand stands to the limit. */
    public void status(ClusterStatus cluster) {
        Table table = new Table(
                List.of(
                        left("id"),
                        left("tenant"),
                        left("state"),
                        right("cores"),
                        right("memory"),
                        right("tasks"),
                        right("granted"),
                        right("shuffle"),
                        right("age"),
                        left("delay")),
                output);
        for (ExecutorStatus executor : cluster.executors()) {
            table.add(List.of(
                    executor.id(),
                    executor.tenant(),
                    Text.word(executor.state()),
                    String.valueOf(executor.size().cores()),
                    executor.size().memory().toString(),
                    String.valueOf(executor.runningTasks()),
                    executor.grantedMemory() + " of " + executor.taskMemory(),
                    executor.heldShuffle().toString(),
                    Text.seconds(Duration.between(executor.requested(), clock.instant())),
                    Objects.requireNonNullElse(executor.delay(), "")));
        }
        table.flush();
        output.println("");
        output.println(
                "Demand  " + cluster.demand() + ", with " + Text.count(cluster.waitingTasks(), "task") + " waiting");
        output.println("Limit   " + cluster.limit());
    }

    /** One line a decision. */
    public void decisions(List<ScalingDecision> decisions) {
        Table table = new Table(
                List.of(
                        left("time"),
                        left("action"),
                        left("executor"),
                        right("cores"),
                        right("memory"),
                        left("reason")),
                output);
        for (ScalingDecision decision : decisions) {
            table.add(List.of(
                    Text.time(decision.time()),
                    Text.word(decision.action()),
                    decision.executor(),
                    String.valueOf(decision.size().cores()),
                    decision.size().memory().toString(),
                    decision.reason()));
        }
        table.flush();
    }
}
