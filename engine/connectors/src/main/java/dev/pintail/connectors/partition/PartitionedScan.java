package dev.pintail.connectors.partition;

import com.google.common.collect.Maps;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.format.Selects;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;

/** How tasks read a {@link PartitionedTable}: each folder as its format would, with that folder's values as constants. */
public final class PartitionedScan {
    /** The format of such a table's scans, whose options hold the scan of its files. */
    public static final String FORMAT = "partitioned";

    private static final String DATA = "data";
    private static final String HEIGHT = "height";
    private static final String ZONE = "timezone";

    private final Scan data;
    private final Map<Integer, PartitionColumn> partitions;

    PartitionedScan(Scan data, Map<Integer, PartitionColumn> partitions) {
        this.data = data;
        this.partitions = partitions;
    }

    /** Takes the way to open the files alone. */
    public static OpenScan open(Scan scan, List<Split> splits, BiFunction<Scan, List<Split>, OpenScan> files) {
        PartitionedScan settled = of(scan);
        List<List<Split>> runs =
                Runs.of(splits, (split, next) -> settled.constants(split).equals(settled.constants(next)));
        Queue<OpenScan> opened = new ConcurrentLinkedQueue<>();
        try {
            List<String> queries = Parallel.map(runs, run -> {
                OpenScan part = files.apply(settled.data, run);
                opened.add(part);
                return settled.select(scan, run.getFirst()) + " FROM (" + part.sql() + ") AS part";
            });
            return new UnionScan(Selects.union(queries), List.copyOf(opened));
        } catch (RuntimeException e) {
            opened.forEach(OpenScan::close);
            throw e;
        }
    }

    /** The format in which any scan's files are. */
    public static String formatOfFiles(Scan scan) {
        return scan.format().equals(FORMAT) ? data(scan).format() : scan.format();
    }

    Map<String, String> settled() {
        Map<String, String> options = new TreeMap<>(Map.of(DATA, Json.write(data)));
        partitions.forEach((position, column) -> options.put(HEIGHT + position, String.valueOf(column.height())));
        partitions.values().forEach(column -> options.put(ZONE, column.zone().getId()));
        return options;
    }

    private static PartitionedScan of(Scan scan) {
        Map<Integer, PartitionColumn> partitions = new HashMap<>();
        for (int position : scan.columns()) {
            String height = scan.options().get(HEIGHT + position);
            if (height != null) {
                partitions.put(
                        position,
                        new PartitionColumn(
                                scan.schema().get(position), Integer.parseInt(height), Options.zone(scan.options())));
            }
        }
        return new PartitionedScan(data(scan), partitions);
    }

    private static Scan data(Scan scan) {
        return Json.read(Objects.requireNonNull(scan.options().get(DATA)), Scan.class);
    }

    /** The kernel's literal for each partition column that is read, by position. */
    private Map<Integer, String> constants(Split split) {
        Location file = Location.of(split.location());
        return Map.copyOf(Maps.transformValues(partitions, column -> column.literal(file)));
    }

    private String select(Scan scan, Split split) {
        Map<Integer, String> constants = constants(split);
        return Selects.of(
                scan,
                column -> constants.getOrDefault(
                        column, "part." + KernelSql.column(data.columns().indexOf(column))));
    }
}
