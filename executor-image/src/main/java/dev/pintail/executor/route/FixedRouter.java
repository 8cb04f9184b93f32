package dev.pintail.executor.route;

import dev.pintail.protocol.type.DataType;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Sends every row to one partition. */
record FixedRouter(int partition) implements Router {
    @Override
    public List<DataType> keyTypes() {
        return List.of();
    }

    @Override
    public void route(VectorSchemaRoot rows, ArrowBuf partitions) {
        for (int row = 0; row < rows.getRowCount(); row++) {
            partitions.setInt((long) row * Integer.BYTES, partition);
        }
    }
}
