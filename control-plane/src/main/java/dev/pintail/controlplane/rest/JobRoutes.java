package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.job.Archive;
import dev.pintail.controlplane.job.Job;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.job.Submissions;
import dev.pintail.controlplane.result.Result;
import dev.pintail.controlplane.result.ResultFormat;
import dev.pintail.controlplane.store.LogEntry;
import dev.pintail.controlplane.telemetry.trace.TraceContexts;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Submitter;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.json.RequestHeaders;
import dev.pintail.protocol.trace.TraceStart;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The routes that submit, follow and stop jobs, and fetch their results. */
final class JobRoutes {

    private static final String TEXT = "text/plain";
    private static final DateTimeFormatter LOG_TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private final Jobs jobs;
    private final Archive archive;

    JobRoutes(Jobs jobs, Archive archive) {
        this.jobs = jobs;
        this.archive = archive;
    }

    void submit(Exchange exchange) {
        JobRequest request = RequestReader.read(exchange.jsonBody());
        Submitter submitter = Submitters.of(exchange);
        TraceStart trace = TraceContexts.start(exchange::headers);
        Submissions.Names names = new Submissions.Names(
                exchange.tenant().name(),
                exchange.header(RequestHeaders.IDEMPOTENCY_KEY).map(RequestHeaders::checkKey),
                exchange.header(RequestHeaders.SUBMISSION).map(RequestHeaders::checkKey));
        JobStatus status = jobs.submissions()
                .once(request, names, keys -> jobs.submit(request, exchange.tenant(), submitter, trace, keys));
        exchange.sendAccepted("/v1/jobs/" + status.id(), status);
    }

    void status(Exchange exchange) {
        exchange.sendJson(job(exchange).status());
    }

    void cancel(Exchange exchange) throws InterruptedException {
        exchange.sendJson(jobs.cancel(job(exchange)));
    }

    void events(Exchange exchange) throws InterruptedException {
        Job job = job(exchange);
        ResponseStream stream = exchange.stream("text/event-stream");
        job.follow(new EventStream(stream));
        stream.finish();
    }

    void log(Exchange exchange) {
        Job job = job(exchange);
        if (exchange.negotiate(List.of(TEXT, Exchange.JSON), type -> type).equals(Exchange.JSON)) {
            exchange.sendJson(job.log());
            return;
        }
        StringBuilder text = new StringBuilder(archive.statement(job.status()).strip()).append("\n\n");
        for (LogEntry entry : job.log()) {
            String source = entry.source() == null ? "" : "[" + entry.source() + "] ";
            text.append(LOG_TIME.format(entry.time()) + " " + source + entry.message() + "\n");
        }
        exchange.send(TEXT, text.toString());
    }

    void result(Exchange exchange) {
        ResultFormat format = exchange.parameter("format")
                .map(JobRoutes::format)
                .orElseGet(() -> exchange.negotiate(List.of(ResultFormat.values()), ResultFormat::mediaType));
        long offset = new Parameters(exchange)
                .largeNumber("offset", 0, Long.MAX_VALUE)
                .orElse(0L);
        JobStatus status = requireSucceeded(job(exchange).status());
        Result result = archive.result(status);
        ResponseStream stream = exchange.stream(format.mediaType());
        try {
            result.write(format, new Remainder(stream, offset));
        } catch (IOException e) {
            throw unreadable(status, e);
        }
        stream.finish();
    }

    void rows(Exchange exchange) {
        Parameters parameters = new Parameters(exchange);
        long offset = parameters.largeNumber("offset", 0, Long.MAX_VALUE).orElse(0L);
        int limit = parameters.pageSize();
        JobStatus status = requireSucceeded(job(exchange).status());
        try {
            exchange.sendJson(archive.result(status).page(offset, limit));
        } catch (IOException e) {
            throw unreadable(status, e);
        }
    }

    void dropResult(Exchange exchange) {
        archive.drop(requireEnded(job(exchange).status()));
        exchange.sendEmpty(204);
    }

    private Job job(Exchange exchange) {
        return jobs.find(exchange.pathParameter("id"));
    }

    private static JobStatus requireSucceeded(JobStatus job) {
        if (job.failure() != null) {
            throw new Refusal(409, job.failure());
        }
        return requireEnded(job);
    }

    private static JobStatus requireEnded(JobStatus job) {
        if (!job.state().ended()) {
            throw new Refusal(409, ErrorCode.INVALID_REQUEST, "Job " + job.id() + " has not ended yet");
        }
        return job;
    }

    private static PintailException unreadable(JobStatus job, IOException cause) {
        return new PintailException(
                ErrorCode.STORAGE_UNAVAILABLE,
                "Cannot read the result of job " + job.id() + ": " + cause.getMessage(),
                cause);
    }

    private static ResultFormat format(String label) {
        return Stream.of(ResultFormat.values())
                .filter(format -> format.label().equals(label))
                .findFirst()
                .orElseThrow(() ->
                        Refusal.badRequest("'format' must be arrow, json, csv or spreadsheet, not '" + label + "'"));
    }

    /** Server-sent events. JSON escapes line breaks, so a status is always one line. */
    private record EventStream(ResponseStream stream) implements Job.Follower {
        @Override
        public void changed(JobStatus status) {
            send("data: " + Json.write(status));
        }

        @Override
        public void unchanged() {
            send(": keep-alive");
        }

        private void send(String line) {
            byte[] bytes = (line + "\n\n").getBytes(StandardCharsets.UTF_8);
            stream.write(bytes, 0, bytes.length);
            stream.flush();
        }
    }
}
