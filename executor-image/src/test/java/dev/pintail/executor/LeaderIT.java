package dev.pintail.executor;

import static dev.pintail.executor.Orders.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.pintail.protocol.json.Protocol;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.task.ToExecutor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How an executor gets on with a control plane that it may lose. */
@Timeout(600)
class LeaderIT {
    private static final ExecutorSize SIZE = new ExecutorSize(1, MemoryLayout.SMALLEST_EXECUTOR);

    @TempDir
    Path folder;

    @Test
    void answersPingsAndSpoolsItsOutputWhenTheyStopAndWhenItsStreamEnds() throws Exception {
        try (ExecutorProcess executor =
                new ExecutorProcess(folder, SIZE, Map.of(ExecutorEnvironment.HAND_OVER, "true"))) {
            AttemptId first = executor.write(query("FROM range(1000)").toShuffle(1, "bigint"))
                    .task()
                    .id();
            ToExecutor.RunTask endless =
                    query("SELECT count(*)::VARCHAR FROM range(9000000000000)").toAnswer();
            executor.send(endless);
            executor.send(new ToExecutor.Ping(7));

            assertThat(executor.next()).isInstanceOfSatisfying(FromExecutor.Pong.class, pong -> {
                assertThat(pong.number()).isEqualTo(7);
                assertThat(pong.busyWith()).contains(endless.id());
            });
            executor.send(new ToExecutor.CancelTask(endless.id()));
            assertThat(executor.next()).isInstanceOf(FromExecutor.TaskFailed.class);

            Waiting.untilAFileIsIn(folder.resolve("spool"));
            AttemptId second = executor.write(query("FROM range(10)").toShuffle(1, "bigint"))
                    .task()
                    .id();
            executor.endStream();

            assertThat(executor.process().waitFor()).isZero();
            assertThat(List.of(first, second))
                    .allSatisfy(output -> assertThat(
                                    folder.resolve("spool", output.job(), ToExecutor.Spool.fileName(output)))
                            .exists());
        }
    }

    @Test
    void saysWhichVersionsClash() throws IOException {
        HttpServer newer =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", request -> {
                    request.getResponseHeaders().add(Protocol.HEADER, "99");
                    request.sendResponseHeaders(426, -1);
                });
        newer.start();
        try {
            Map<String, String> dialNewer = Map.of(
                    ExecutorEnvironment.CONTROL_URL,
                    "ws://127.0.0.1:" + newer.getAddress().getPort() + "/");

            assertThatThrownBy(() -> new ExecutorProcess(folder, SIZE, dialNewer))
                    .hasMessageContaining(
                            "it speaks version 99 of the protocol, and this executor speaks " + Protocol.VERSION);
        } finally {
            newer.stop(0);
        }
    }
}
