package dev.pintail.e2e.product;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.sdk.client.ResultFormat;
import dev.pintail.sdk.client.ServiceClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs queries through the REST API. */
public record Jobs(ServiceClient client) {
    private static final ObjectReader CSV = new CsvMapper()
            .enable(CsvParser.Feature.WRAP_AS_ARRAY)
            .enable(CsvParser.Feature.EMPTY_UNQUOTED_STRING_AS_NULL)
            .readerFor(String[].class);

    /** Settings for exactly this many executors. */
    public static JobSettings executors(int count) {
        return new JobSettings(null, count, null, null);
    }

    public static JobRequest request(Query query, JobSettings settings) {
        return new JobRequest(query.sql(), null, null, query.definitions(), query.tables(), Map.of(), settings);
    }

    /** Runs a query as a job, and returns its last status. */
    public JobStatus run(Query query, JobSettings settings) {
        return client.await(client.submit(request(query, settings)).id());
    }

    /** Runs a statement that must succeed. */
    public void execute(Query statement) {
        Failure failure = run(statement, JobSettings.DEFAULT).failure();
        if (failure != null) {
            throw new IllegalStateException(statement.sql() + ": " + failure.message());
        }
    }

    /** Fetches the answer of a job that has ended. */
    public Answer answer(JobStatus job) {
        Failure failure = job.failure();
        if (failure != null) {
            return new Answer.Failed(failure.code().name(), failure.message());
        }
        if (job.outcome() instanceof Outcome.Rows table) {
            List<List<@Nullable String>> rows = new ArrayList<>();
            forEachRow(job, rows::add);
            return new Answer.Rows(
                    table.schema().stream()
                            .map(field ->
                                    new Answer.Column(field.name(), field.type().typeName()))
                            .toList(),
                    rows);
        }
        if (job.outcome() instanceof Outcome.Defined defined) {
            return new Answer.Defined(defined.definitions());
        }
        if (job.outcome() instanceof Outcome.Written) {
            return new Answer.Defined(List.of());
        }
        throw new IllegalArgumentException("The job is not a statement: " + job);
    }

    /** Streams the rows of a job that has succeeded, with each value as Spark casts it to a string. */
    public void forEachRow(JobStatus job, Consumer<List<@Nullable String>> action) {
        try (MappingIterator<String[]> rows = CSV.readValues(client.result(job.id(), ResultFormat.CSV))) {
            rows.nextValue(); // The header.
            rows.forEachRemaining(row -> action.accept(Arrays.<@Nullable String>asList(row)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
