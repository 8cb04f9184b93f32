package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Rows;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Resolves VALUES. */
final class InlineRows {
    private InlineRows() {}

    static Relation resolve(List<List<Expression>> rows, Function<Expression, RexNode> constants) {
        if (rows.stream().map(List::size).distinct().count() != 1) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY, "VALUES needs rows that all have the same number of values");
        }
        List<List<RexNode>> typed =
                rows.stream().<List<RexNode>>map(_ -> new ArrayList<>()).toList();
        List<String> names = new ArrayList<>();
        for (Expression first : rows.getFirst()) {
            List<RexNode> column = Functions.alike(rows.stream()
                    .map(row -> constants.apply(row.get(names.size())))
                    .toList());
            IntStream.range(0, rows.size()).forEach(row -> typed.get(row).add(column.get(row)));
            names.add(first instanceof Expression.Named named ? named.name() : "col" + (names.size() + 1));
        }
        return Relation.of(new Rows(typed), "", names);
    }
}
