package dev.pintail.controlplane.job;

import dev.pintail.controlplane.home.Owners;
import dev.pintail.controlplane.store.LogEntry;
import dev.pintail.controlplane.store.StoredJob;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** An unfinished job of another service on the same home, which is asked over its REST API. The record stands in when it is silent. */
final class PeerJob implements Job {
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(2);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(200);
    private static final String EVENT_DATA = "data: ";

    private final StoredJob job;
    private final Owners owners;
    private final Supplier<Job> recorded;

    /** Takes a way to read the job's record afresh, which first ends the job if its owner has died. */
    PeerJob(StoredJob job, Owners owners, Supplier<Job> recorded) {
        this.job = job;
        this.owners = owners;
        this.recorded = recorded;
    }

    @Override
    public JobStatus status() {
        try (InputStream answer = ask("GET", "", "application/json", ANSWER_LIMIT)) {
            return read(answer, JobStatus.class);
        } catch (IOException silent) {
            return recorded.get().status();
        }
    }

    @Override
    public JobDetail detail() {
        try (InputStream answer = ask("GET", "/detail", "application/json", ANSWER_LIMIT)) {
            return read(answer, JobDetail.class);
        } catch (IOException silent) {
            return recorded.get().detail();
        }
    }

    @Override
    public List<LogEntry> log() {
        try (InputStream answer = ask("GET", "/log", "application/json", ANSWER_LIMIT)) {
            return List.of(read(answer, LogEntry[].class));
        } catch (IOException silent) {
            return recorded.get().log();
        }
    }

    @Override
    public JobStatus cancel() {
        try (InputStream answer = ask("POST", "/cancel", "application/json", ANSWER_LIMIT.plus(LiveJob.CANCEL_WAIT))) {
            return read(answer, JobStatus.class);
        } catch (IOException silent) {
            JobStatus status = recorded.get().status();
            if (status.state().ended()) {
                return status;
            }
            throw new PintailException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The service that runs job " + status.id() + " does not answer: " + silent.getMessage(),
                    silent);
        }
    }

    @Override
    public void follow(Follower follower) throws InterruptedException {
        JobStatus status = status();
        follower.changed(status);
        while (!status.state().ended() && !relayToEnd(follower)) {
            Thread.sleep(RETRY_PAUSE);
            status = recorded.get().status();
            if (status.state().ended()) {
                follower.changed(status);
            } else {
                follower.unchanged();
            }
        }
    }

    /** Passes on the owner's events, and says whether they reached the last. */
    private boolean relayToEnd(Follower follower) {
        try (BufferedReader events = new BufferedReader(new InputStreamReader(
                ask("GET", "/events", "text/event-stream", LiveJob.KEEP_ALIVE.plus(ANSWER_LIMIT)),
                StandardCharsets.UTF_8))) {
            for (String line = events.readLine(); line != null; line = events.readLine()) {
                if (line.startsWith(EVENT_DATA)) {
                    JobStatus status = Json.read(line.substring(EVENT_DATA.length()), JobStatus.class);
                    follower.changed(status);
                    if (status.state().ended()) {
                        return true;
                    }
                } else if (!line.isEmpty()) {
                    follower.unchanged();
                }
            }
            return false;
        } catch (IOException silent) {
            return false;
        }
    }

    private InputStream ask(String method, String path, String accept, Duration limit) throws IOException {
        Owners.Address owner = owners.address(job.owner()).orElseThrow(() -> new IOException("it has no address"));
        URI url = owner.url().resolve("/v1/jobs/" + job.status().id() + path);
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) ANSWER_LIMIT.toMillis());
        connection.setReadTimeout((int) limit.toMillis());
        connection.setRequestProperty("Accept", accept);
        connection.setRequestProperty("Authorization", "Bearer " + owner.token().secret());
        return connection.getInputStream();
    }

    private static <T> T read(InputStream answer, Class<T> type) throws IOException {
        return Json.read(new String(answer.readAllBytes(), StandardCharsets.UTF_8), type);
    }
}
