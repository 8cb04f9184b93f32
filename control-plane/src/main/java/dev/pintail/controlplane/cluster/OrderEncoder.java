package dev.pintail.controlplane.cluster;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.task.LineWriter;
import dev.pintail.protocol.task.Roster;
import dev.pintail.protocol.task.ToExecutor;
import java.util.List;
import java.util.stream.Collectors;

/** Turns the orders for one executor into the messages of its stream. Not thread-safe. */
final class OrderEncoder {
    private static final int ROSTERS_KEPT = 16;

    /** A roster grows with the executors and goes to each of them, so it is encoded once for all. */
    private static final LoadingCache<Roster, String> ROSTERS = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .weakKeys()
            .maximumSize(ROSTERS_KEPT)
            .build(CacheLoader.from(Json::write));

    private final LineWriter lines = new LineWriter();

    String encode(List<ToExecutor> orders) {
        return orders.stream()
                .flatMap(order -> lines.write(order).stream())
                .map(line -> line instanceof Roster roster ? ROSTERS.getUnchecked(roster) : Json.write(line))
                .collect(Collectors.joining("\n"));
    }
}
