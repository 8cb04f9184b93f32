package dev.pintail.planner.subquery;

import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Rows;
import dev.pintail.planner.algebra.Scalars;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/**
 * Computes a lateral query that reads no table on the outer rows themselves. That needs no join, so it sees their exact values,
 * and only the rows that the conditions above it keep.
 */
final class RowExpansion {
    private RowExpansion() {}

    /** Whether the query only selects, filters and generates, with no FROM clause below. */
    static boolean describes(RelNode query) {
        return switch (query) {
            case Rows rows -> rows.rows().size() == 1 && Relations.width(rows) == 0;
            case Project _, Filter _ -> describes(query.getInput(0));
            case Extended extended -> extended.kind() == Extended.Kind.GENERATOR && describes(extended.getInput());
            default -> false;
        };
    }

    /** Each outer row, followed by each row that the query gives for it. */
    static RelNode apply(RelNode outer, RelNode query) {
        if (query instanceof Rows) {
            return outer;
        }
        RelNode input = apply(outer, query.getInput(0));
        int offset = Relations.width(outer);
        List<RexNode> bound =
                OuterColumns.bind(Relations.expressions(query), column -> offset + column, column -> column);
        return switch (query) {
            case Filter _ -> Relations.filter(input, bound);
            case Extended generator -> new Extended(input, generator.kind(), bound);
            default ->
                Relations.project(
                        input,
                        Stream.concat(Scalars.columns(outer).stream(), bound.stream())
                                .toList());
        };
    }
}
