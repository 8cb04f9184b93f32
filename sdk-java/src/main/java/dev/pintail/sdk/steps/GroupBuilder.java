package dev.pintail.sdk.steps;

import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.runtime.StepContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a key's values in a list, and moves them to disk each time that they fill a chunk. */
final class GroupBuilder {
    private final StepContext context;
    private final DataSize chunk;
    private final List<@Nullable Object> values = new ArrayList<>();
    private long size;
    private @Nullable SpilledList spilled;

    GroupBuilder(StepContext context, DataSize chunk) {
        this.context = context;
        this.chunk = chunk;
    }

    void add(@Nullable Object value, long heapSize) {
        values.add(value);
        size += heapSize;
        if (size > chunk.bytes()) {
            spill();
        }
    }

    List<?> build() {
        return spilled == null ? values : spill();
    }

    private SpilledList spill() {
        if (spilled == null) {
            spilled = new SpilledList(context.scratch());
        }
        spilled.append(values);
        values.clear();
        size = 0;
        return spilled;
    }
}
