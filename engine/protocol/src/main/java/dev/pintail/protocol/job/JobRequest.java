package dev.pintail.protocol.job;

import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A job to run: either one SQL statement or a DAG.
 *
 * @param definitions earlier statements of the session whose outcome was {@link Outcome.Defined}, in order
 * @param tables paths by table name
 * @param parameters strings bound to {@code :name}
 */
public record JobRequest(
        @Nullable String sql,
        @Nullable Dag dag,
        List<String> definitions,
        Map<String, String> tables,
        Map<String, String> parameters,
        JobSettings settings) {
    public JobRequest {
        if ((sql == null) == (dag == null)) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, "A job needs either 'sql' or 'dag'");
        }
        settings = Objects.requireNonNullElse(settings, JobSettings.DEFAULT);
    }

    public static JobRequest ofSql(String sql, Map<String, String> tables, JobSettings settings) {
        return new JobRequest(sql, null, List.of(), tables, Map.of(), settings);
    }
}
