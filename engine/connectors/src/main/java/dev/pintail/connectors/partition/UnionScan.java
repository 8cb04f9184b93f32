package dev.pintail.connectors.partition;

import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.RowFeed;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.util.List;

/** A query over several open scans, of which it takes charge. */
record UnionScan(String sql, List<OpenScan> parts) implements OpenScan {
    @Override
    public List<Path> files() {
        return parts.stream().flatMap(part -> part.files().stream()).toList();
    }

    @Override
    public List<RowFeed> feeds() {
        return parts.stream().flatMap(part -> part.feeds().stream()).toList();
    }

    @Override
    public DataSize fetched() {
        return parts.stream().map(OpenScan::fetched).reduce(DataSize.ZERO, DataSize::plus);
    }

    @Override
    public String explain(String kernelMessage) {
        return parts.stream()
                .map(part -> part.explain(kernelMessage))
                .filter(explained -> !explained.equals(kernelMessage))
                .findFirst()
                .orElse(kernelMessage);
    }

    @Override
    public void checkUnchanged() {
        parts.forEach(OpenScan::checkUnchanged);
    }

    @Override
    public void close() {
        parts.forEach(OpenScan::close);
    }
}
