package dev.pintail.connectors.format;

import com.google.common.collect.Lists;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A scan whose rows come from {@link RowReader}s. */
public record FedScan(List<RowFeed> feeds, DataSize fetched) implements OpenScan {
    /** A feed is read by one thread, so a task with several cores needs several. */
    private static final int MOST_FEEDS = 8;

    /** Takes the way to read the scan's columns of one split. */
    public static OpenScan of(
            Scan scan, List<Split> splits, DataSize fetched, BiFunction<Split, SecretValues, RowReader> open) {
        List<DataType> types = scan.columns().stream()
                .map(column -> scan.schema().get(column).type())
                .toList();
        List<Function<SecretValues, RowReader>> readers = splits.stream()
                .<Function<SecretValues, RowReader>>map(split -> secrets -> open.apply(split, secrets))
                .toList();
        return new FedScan(
                Lists.partition(readers, Math.ceilDiv(readers.size(), MOST_FEEDS)).stream()
                        .map(run -> new RowFeed(types, run))
                        .toList(),
                fetched);
    }

    @Override
    public String sql() {
        return Selects.union(
                feeds.stream().map(feed -> "SELECT * FROM " + feed.name()).toList());
    }

    @Override
    public List<Path> files() {
        return List.of();
    }

    @Override
    public String explain(String kernelMessage) {
        return kernelMessage;
    }

    @Override
    public void checkUnchanged() {}

    @Override
    public void close() {}
}
