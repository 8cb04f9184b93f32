package dev.pintail.protocol.dag;

import dev.pintail.protocol.error.Origin;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * One operator, with the id that other nodes know it by.
 *
 * @param timeZone the session's zone when the node was written, if that may not be the job's. As in Spark, a view or a DataFrame keeps it
 */
public record Node(
        int id,
        Operator operator,
        @Nullable Origin origin,
        @Nullable String timeZone) {
    public Node(int id, Operator operator, @Nullable Origin origin) {
        this(id, operator, origin, null);
    }

    public Node in(ZoneId zone) {
        return new Node(id, operator, origin, zone.getId());
    }
}
