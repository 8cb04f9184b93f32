package dev.pintail.tables.store;

import com.google.common.util.concurrent.MoreExecutors;
import dev.pintail.storage.Location;
import java.util.concurrent.ExecutorService;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.ThreadPools;

/** Chooses where Iceberg reads and writes manifests. */
public final class Workers {
    private Workers() {}

    /** Iceberg polls for its workers every 10 ms, which pays only if there are requests to overlap. */
    public static ExecutorService of(Table table) {
        return Location.of(table.location()) instanceof Location.Local
                ? MoreExecutors.newDirectExecutorService()
                : ThreadPools.getWorkerPool();
    }
}
