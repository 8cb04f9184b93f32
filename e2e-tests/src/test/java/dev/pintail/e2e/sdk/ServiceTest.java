package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Exits;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.e2e.support.Waits;
import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.client.ServiceClient;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What the service does for the SDK, driven through its routes. */
@EndToEnd
class ServiceTest {
    private static final List<Field> COLUMNS = List.of(new Field("n", Primitive.BIGINT));

    private final Testbed testbed;

    ServiceTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @Test
    void keptRowsFeedSeveralSinksUntilTheirSessionEnds() {
        Jobs jobs = testbed.server().jobs();
        ServiceClient client = jobs.client();
        Path out = testbed.folder().resolve("out");
        UUID session = UUID.randomUUID();
        client.renewSession(session);
        Operator numbers = new Operator.Sql("SELECT id AS n FROM range(3)", List.of(), Map.of(), Map.of());
        Operator kept = new Operator.Read(Source.kept(
                run(client, numbers, new Sink.Keep(1, session.toString())).id(), COLUMNS));
        Sink write = new Sink.Write(1, out.toString(), "csv", Map.of(), Sink.Mode.IGNORE, List.of());

        JobStatus both = run(client, kept, write, new Sink.Collect(1));
        List<String> rows = new ArrayList<>();
        jobs.forEachRow(both, rows::addAll);
        assertThat(rows).containsExactly("0", "1", "2");
        assertThat(out.resolve("_SUCCESS")).exists();
        assertThat(run(client, kept, write).outcome()).isEqualTo(new Outcome.Written(out.toString(), 0, 0));

        client.endSession(session);
        assertThat(run(client, kept, new Sink.Collect(1)).failure().message()).contains("have ended");
    }

    @Test
    void aProgramEndsWithAServiceThatIsKilledAndKeepsItsLastLines() throws IOException {
        Pintail pintail = testbed.embedded();
        Files.writeString(pintail.folder().resolve("Idle.java"), """
                public class Idle {
                    public static void main(String[] arguments) throws Exception {
                        System.out.println("idle now");
                        Thread.sleep(600_000);
                    }
                }
                """);
        try (Server server = Server.start(pintail)) {
            String id = server.command(pintail.folder())
                    .run("run", "--detach", "Idle.java")
                    .output()
                    .strip();
            server.invocation().awaitUntil("the line was saved", () -> isInDatabase(pintail, "idle now"));
            List<ProcessHandle> processes = server.invocation().descendants();
            server.invocation().process().children().forEach(ProcessHandle::destroyForcibly);
            Waits.untilGone(processes);

            Exits.assertFailed(pintail.run("jobs", "wait", id), Exits.SYSTEM, "died", "idle now");
        }
    }

    private static boolean isInDatabase(Pintail pintail, String text) throws IOException {
        Path recentWrites = Path.of(pintail.environment().get("PINTAIL_HOME"), "pintail.db-wal");
        return Files.readString(recentWrites, StandardCharsets.ISO_8859_1).contains(text);
    }

    private static JobStatus run(ServiceClient client, Operator rows, Sink... sinks) {
        Dag dag = new Dag(Dag.VERSION, List.of(new Node(1, rows, null)), List.of(sinks));
        return client.await(
                client.submit(JobRequest.ofDag(dag, JobSettings.DEFAULT)).id());
    }
}
