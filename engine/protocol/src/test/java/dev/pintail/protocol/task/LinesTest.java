package dev.pintail.protocol.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinesTest {
    private final LineWriter writer = new LineWriter();
    private final LineReader reader = new LineReader();

    @Test
    void whatTasksShareIsSentOnlyWhenItIsNewOrWasReleased() {
        assertThat(linesFor(task("a", "SELECT 1", "grpc://one"))).isEqualTo(3);
        assertThat(linesFor(task("b", "SELECT 2", "grpc://two"))).isEqualTo(3);
        assertThat(linesFor(task("a", "SELECT 1", "grpc://one"))).isEqualTo(1);
        assertThat(linesFor(task("a", "SELECT 1", "/spool"))).isEqualTo(2);
        assertThat(linesFor(new ToExecutor.ReleaseJob("a"))).isEqualTo(1);
        assertThat(linesFor(task("b", "SELECT 2", "grpc://two"))).isEqualTo(1);
        assertThat(linesFor(task("a", "SELECT 1", "/spool"))).isEqualTo(3);
    }

    /** Checks on the way that the order arrives whole. */
    private int linesFor(ToExecutor order) {
        List<Line> lines = writer.write(order);
        assertThat(lines.stream().flatMap(line -> reader.read(Json.read(Json.write(line), Line.class)).stream()))
                .containsExactly(order);
        return lines.size();
    }

    private static ToExecutor task(String job, String sql, String address) {
        return new ToExecutor.RunTask(
                new AttemptId(job, 1, 0, 0),
                new Fragment(sql, List.of(), List.of(), new Output.Answer(), false),
                new Slice(List.of()),
                List.of(),
                List.of(new ToExecutor.WideInput(0, new Roster(job, 0, List.of(address), List.of(0), List.of(0)), 9)),
                7,
                1,
                DataSize.ZERO,
                SecretValues.NONE);
    }
}
