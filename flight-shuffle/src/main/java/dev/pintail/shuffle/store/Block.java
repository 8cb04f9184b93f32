package dev.pintail.shuffle.store;

import java.nio.ByteBuffer;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** One partition's part of one run of a held output. Reading fails as a lost shuffle once the output is dropped. */
public interface Block {
    /** Its bytes, as {@link BlockLayout} lays them out. */
    long size();

    /** Its rows, which the caller must close. */
    ArrowRecordBatch batch();

    /** Fills the target with its bytes from an offset on. */
    void copy(long offset, ByteBuffer target);
}
