package dev.pintail.executor.route;

import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Routing;
import dev.pintail.protocol.type.DataType;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Gives each row of a shuffle its partition, as a {@link Routing} says. */
public interface Router {
    /** The router for one task of a shuffle, or none if its query leaves nothing to decide. */
    static Optional<Router> of(Output.Shuffle shuffle, int task) {
        int partitions = shuffle.partitions();
        if (partitions == 1) {
            return Optional.empty();
        }
        return switch (shuffle.routing()) {
            case Routing.Numbered _ -> Optional.empty();
            case Routing.Hashed _ -> Optional.of(new HashRouter(partitions));
            case Routing.Ranged ranged -> Optional.of(new RangeRouter(ranged));
            case Routing.ByTask(int tasks) -> Optional.of(new FixedRouter((int) ((long) task * partitions / tasks)));
        };
    }

    /** The columns that it needs after the rows' own. */
    List<DataType> keyTypes();

    /** Writes each row's partition, as a 32-bit integer. */
    void route(VectorSchemaRoot rows, ArrowBuf partitions);
}
