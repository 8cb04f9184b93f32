package dev.pintail.shuffle;

import dev.pintail.protocol.stage.Product;
import dev.pintail.shuffle.scatter.Partitioner;
import dev.pintail.shuffle.store.HeldOutput;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Writes one attempt's output, from one thread. Closed before it is finished, it leaves nothing. */
public final class ShuffleWriter implements AutoCloseable {
    private final Partitioner partitioner;
    private final HeldOutput output;
    private final Runnable discard;
    private boolean finished;

    ShuffleWriter(Partitioner partitioner, HeldOutput output, Runnable discard) {
        this.partitioner = partitioner;
        this.output = output;
        this.discard = discard;
    }

    /**
     * Adds rows with the columns of {@link ArrowSchemas#exported} and, if there is more than one partition, a last
     * column of partition numbers. The caller may then clear or reload the batch, but must not change its buffers.
     */
    public void write(VectorSchemaRoot batch) {
        partitioner.add(batch);
    }

    /** Opens the output to readers, and returns the size of each partition. */
    public List<Product.PartitionSize> finish() {
        partitioner.flush();
        List<Product.PartitionSize> sizes = output.finish();
        finished = true;
        return sizes;
    }

    @Override
    public void close() {
        partitioner.close();
        if (!finished) {
            discard.run();
        }
    }
}
