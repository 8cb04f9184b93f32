package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Audit;
import dev.pintail.controlplane.job.Archive;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.result.Result;
import dev.pintail.controlplane.result.ResultFormat;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobStatus;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The routes that fetch and drop jobs' results. */
record ResultRoutes(Jobs jobs, Archive archive, Audit audit) {
    void stream(Exchange exchange) {
        ResultFormat format = exchange.parameter("format")
                .map(ResultRoutes::format)
                .orElseGet(() -> exchange.negotiate(List.of(ResultFormat.values()), ResultFormat::mediaType));
        long offset = new Parameters(exchange)
                .largeNumber("offset", 0, Long.MAX_VALUE)
                .orElse(0L);
        JobStatus status = toRead(exchange);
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
        JobStatus status = toRead(exchange);
        try {
            exchange.sendJson(archive.result(status).page(offset, limit));
        } catch (IOException e) {
            throw unreadable(status, e);
        }
    }

    void drop(Exchange exchange) {
        JobStatus job = requireEnded(job(exchange));
        audit.recordIfForeign(exchange.caller(), "drop result", job);
        archive.drop(job);
        exchange.sendEmpty(204);
    }

    private JobStatus job(Exchange exchange) {
        return jobs.find(exchange.caller(), exchange.pathParameter("id")).status();
    }

    private JobStatus toRead(Exchange exchange) {
        JobStatus job = requireSucceeded(job(exchange));
        audit.recordIfForeign(exchange.caller(), "read result", job);
        return job;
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
}
