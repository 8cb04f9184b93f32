package dev.pintail.connectors.format;

import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.util.List;

/** A scan that reads no file. */
public record GeneratedScan(String sql) implements OpenScan {
    /** The scan's columns, and no rows. */
    public static OpenScan empty(Scan scan) {
        return new GeneratedScan(Selects.of(scan, _ -> "NULL") + " WHERE false");
    }

    @Override
    public List<Path> files() {
        return List.of();
    }

    @Override
    public DataSize fetched() {
        return DataSize.ZERO;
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
