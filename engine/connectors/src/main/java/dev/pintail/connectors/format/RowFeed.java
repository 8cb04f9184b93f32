package dev.pintail.connectors.format;

import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.type.DataType;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Rows that a scan's query reads once, under this name. The executor opens each reader when the kernel has taken all the
 * rows of the one before, and closes it.
 *
 * @param readers each is given the secrets of the job
 */
public record RowFeed(String name, List<DataType> types, List<Function<SecretValues, RowReader>> readers) {
    private static final AtomicLong NAMED = new AtomicLong();

    /** A feed whose name no other has. */
    public RowFeed(List<DataType> types, List<Function<SecretValues, RowReader>> readers) {
        this("feed" + NAMED.incrementAndGet(), types, readers);
    }
}
