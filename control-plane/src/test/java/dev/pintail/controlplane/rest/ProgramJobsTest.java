package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.code.Program;
import dev.pintail.protocol.job.JobPage;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A program's job, and the jobs under it. */
@Timeout(60)
class ProgramJobsTest {
    @AutoClose
    private TestService service;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        service = new TestService(home);
    }

    @Test
    void itsJobsAreListedUnderItAndCancelledWithIt() throws Exception {
        String program = service.submit(program("wait", JobSettings.DEFAULT));
        String id = service.status(program).id();
        String child = service.submit(JobRequest.ofSql("wait", Map.of(), under(id)));
        String stranger = service.submit("wait");
        service.driver.waiting.acquire(3);

        assertThat(service.get(program + "/log").body())
                .contains("\"mainClass\":\"wait\"", "Z [program] Running wait\n");
        assertThat(Json.read(service.get("/v1/jobs?parent=" + id).body(), JobPage.class)
                        .jobs())
                .containsExactly(service.status(child));
        assertThat(service.post("/v1/jobs", Json.write(program("wait", under(id))))
                        .body())
                .contains("cannot submit another program");

        service.cancel(program);
        assertThat(service.await(program).state()).isEqualTo(JobState.CANCELLED);
        assertThat(service.await(child))
                .extracting(JobStatus::state, JobStatus::parent)
                .containsExactly(JobState.CANCELLED, id);
        assertThat(service.status(stranger).state()).isEqualTo(JobState.RUNNING);
        assertThat(service.post("/v1/jobs", Json.write(JobRequest.ofSql("rows 1", Map.of(), under(id))))
                        .statusCode())
                .isEqualTo(400);
    }

    @Test
    void aFailureEndsWithItsLastLinesWithoutStackFrames() throws Exception {
        JobStatus status = service.await(service.submit(program("fail", JobSettings.DEFAULT)));

        assertThat(status.name()).isEqualTo("fail");
        assertThat(status.failure().message()).isEqualTo("No x. Its last output:\nRunning fail");
    }

    static JobRequest program(String order, JobSettings settings) {
        return JobRequest.ofProgram(new Program(List.of(), order, List.of()), settings);
    }

    static JobSettings under(String parent) {
        return new JobSettings(null, null, null, null, parent);
    }
}
