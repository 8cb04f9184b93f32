package dev.pintail.e2e;

import static dev.pintail.e2e.support.Exits.assertFailed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Exits;
import dev.pintail.e2e.support.Queries;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.json.Json;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A job outlives the command that submits it, and {@code pintail jobs} finds it again. */
@EndToEnd
@Tag("slow")
class DetachedJobsTest {
    private final Pintail pintail;

    DetachedJobsTest(Testbed testbed) {
        pintail = testbed.command();
    }

    @Test
    void aDetachedJobCanBeAwaitedShownListedAndTraced() {
        String statement = "INSERT OVERWRITE DIRECTORY 'out' USING csv SELECT id FROM range(1000)";
        String id = detach("--name", "nightly", statement);

        pintail.run("jobs", "wait", id).output();

        assertThat(pintail.folder().resolve("out/_SUCCESS")).exists();
        JobStatus job = show(id);
        assertThat(job.name()).isEqualTo("nightly");
        assertThat(job.outcome())
                .isInstanceOfSatisfying(
                        Outcome.Written.class,
                        written -> assertThat(written.rows()).isEqualTo(1000));
        assertThat(pintail.run("jobs", "list").lines())
                .anySatisfy(line -> assertThat(line).contains(id, "nightly").containsIgnoringCase("succeeded"));
        assertThat(pintail.run("jobs", "logs", id).output()).contains(statement);
    }

    @Test
    void aDetachedJobCanBeCancelled() {
        String id = detach(Queries.ENDLESS);
        assertThat(show(id).state().ended()).isFalse();

        pintail.run("jobs", "cancel", id).output();

        assertFailed(pintail.run("jobs", "wait", id), Exits.USER, "cancel");
        assertThat(show(id).state()).isEqualTo(JobState.CANCELLED);
    }

    @Test
    void waitingGivesTheFailureAndItsExitCode() {
        assertFailed(pintail.run("jobs", "wait", detach(Queries.LATE_OVERFLOW)), Exits.USER, "overflow");
    }

    @Test
    void anUnknownJobIsNamed() {
        assertFailed(pintail.run("jobs", "show", "no-such-job"), Exits.USER, "no-such-job");
    }

    private String detach(String... arguments) {
        return pintail.run(Stream.concat(Stream.of("sql", "--detach"), Stream.of(arguments))
                        .toArray(String[]::new))
                .output()
                .strip();
    }

    private JobStatus show(String id) {
        return Json.read(pintail.run("jobs", "show", "--format", "json", id).output(), JobStatus.class);
    }
}
