package dev.pintail.controlplane.driver;

import dev.pintail.connectors.format.Probe;
import dev.pintail.planner.TableOpener;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import dev.pintail.storage.Pending;
import dev.pintail.tables.JobCatalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Opens one job's sources. Each on S3 takes several requests in turn, so those that are expected go side by side. */
final class JobTables implements TableOpener {
    private static final Pattern ON_S3 = Pattern.compile("(?i)s3a?://");

    private final JobCatalog catalog;
    private final Function<Source, Function<Probe, Table>> prepare;
    private final Probe probe;
    private final Map<Source, Pending<Function<Probe, Table>>> prepared = new HashMap<>();

    /** Takes the way to do as much of opening a source as needs no sub-job. */
    JobTables(JobCatalog catalog, Function<Source, Function<Probe, Table>> prepare, Probe probe) {
        this.catalog = catalog;
        this.prepare = prepare;
        this.probe = probe;
    }

    @Override
    public Table open(Source source) {
        return catalog.open(source).orElseGet(() -> pending(source).result().apply(probe));
    }

    @Override
    public void expect(List<Source> sources) {
        Pending.together(sources.stream()
                .filter(source -> ON_S3.matcher(source.path()).lookingAt() && !prepared.containsKey(source))
                .distinct()
                .map(this::pending)
                .toList());
    }

    private Pending<Function<Probe, Table>> pending(Source source) {
        return prepared.computeIfAbsent(source, _ -> new Pending<>(() -> prepare.apply(source)));
    }
}
