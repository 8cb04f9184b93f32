package dev.pintail.connectors.jdbc;

import com.google.common.collect.Maps;
import dev.pintail.connectors.format.Errands;
import dev.pintail.connectors.format.FedScan;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.RowReader;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.table.Jdbc;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.ReadCache;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Reads a database, and runs the errands of reads and writes. */
public final class JdbcSource implements SourceFormat {
    private static final String DESCRIBE = "describe";
    private static final String REQUEST = "request";

    /** Has one executor run an errand with this request, and returns its reply. */
    static String errand(Probe probe, String name, Map<String, String> options, Object request) {
        Map<String, String> settled = new TreeMap<>(Maps.filterKeys(options, Jdbc.PASSWORD_SECRET::equalsIgnoreCase));
        settled.put(REQUEST, Json.write(request));
        return Errands.run(
                        probe,
                        Jdbc.FORMAT,
                        name,
                        settled,
                        List.of(List.of(JdbcTable.split(Condition.ALWAYS, DataSize.ZERO))))
                .getFirst();
    }

    @Override
    public Table table(Source source, List<StoredFile> files, Probe probe) {
        Options options = Read.options(source.options());

        Map<String, String> settled =
                new TreeMap<>(Maps.filterKeys(source.options(), key -> !key.equals(Jdbc.PREDICATES)));
        Read.Description found =
                Json.read(errand(probe, DESCRIBE, settled, new Question(settled)), Read.Description.class);
        JdbcTable table =
                new JdbcTable(settled, found.columns(), found.rows(), Partitions.of(options, found.columns()));
        Schemas.badName(table.schema()).ifPresent(problem -> {
            throw Address.invalid(
                    "The JDBC table has " + problem + ". Give each a name of its own in the option 'query'");
        });
        if (!source.schema().isEmpty() && !source.schema().equals(table.schema())) {
            throw Address.invalid("The columns that were declared for " + source.path()
                    + " are not those that the database has now: " + new StructType(table.schema()).typeName()
                    + ". Declare none, or create the table or view again");
        }
        return table;
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        return FedScan.of(scan, splits, DataSize.ZERO, (split, secrets) -> reader(scan, split, secrets));
    }

    static RowReader reader(Scan scan, Split split, SecretValues secrets) {
        List<Field> wanted = scan.columns().stream().map(scan.schema()::get).toList();
        return Errands.of(scan)
                .map(name -> run(name, Objects.requireNonNull(scan.options().get(REQUEST)), secrets))
                .orElseGet(() -> new Read(Read.options(scan.options()), secrets, wanted, JdbcTable.condition(split)));
    }

    private static RowReader run(String errand, String request, SecretValues secrets) {
        if (errand.equals(DESCRIBE)) {
            Read read = new Read(
                    Read.options(Json.read(request, Question.class).options()), secrets, List.of(), Condition.ALWAYS);
            return Errands.reply(read::describe, read::cancel);
        }
        Staging.Request step = Json.read(request, Staging.Request.class);
        Link link = new Link(step.write().address(), secrets);
        return Errands.reply(() -> Json.write(Staging.take(Staging.Step.valueOf(errand), step, link)), link::cancel);
    }

    private record Question(Map<String, String> options) {}
}
