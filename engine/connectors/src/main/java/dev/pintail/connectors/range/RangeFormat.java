package dev.pintail.connectors.range;

import dev.pintail.connectors.format.GeneratedScan;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.ReadCache;
import java.util.List;

/** The numbers from {@code start} up to but not including {@code end}, by {@code step}, in the column {@code id}. */
public final class RangeFormat implements SourceFormat {
    @Override
    public Table table(Source source, List<StoredFile> files, Probe probe) {
        return RangeTable.of(source.options());
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        RangeTable table = RangeTable.of(scan.options());
        return new GeneratedScan(Selects.union(Splits.merge(splits).stream()
                .map(split -> Selects.of(scan, _ -> "id")
                        + " FROM generate_series(%s, %s, %s) AS numbers(id)"
                                .formatted(table.value(split.from()), table.value(split.to() - 1), table.step()))
                .toList()));
    }
}
