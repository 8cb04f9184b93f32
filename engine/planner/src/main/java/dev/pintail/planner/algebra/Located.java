package dev.pintail.planner.algebra;

import dev.pintail.protocol.error.Origin;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** An operator that remembers where the user wrote it. Filters, joins and projections leave that to their expressions. */
public interface Located extends RelNode {
    /** Empty until it has been told. */
    List<Origin> origins();

    /** The same operator, with these origins. */
    RelNode at(List<Origin> origins);
}
