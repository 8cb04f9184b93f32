package dev.pintail.planner.subquery;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** The operator that stands for a subquery in an expression, until {@link Lowering} replaces it with a join. */
public final class Subquery extends SqlFunction {
    private final Form form;
    private final RelNode query;

    /** How many of the last operands are the values of the query's outer columns, which are otherwise the input's. */
    private final int given;

    /** What is asked of the subquery's rows. The operands of an {@code IN} have the types of its columns. */
    public enum Form {
        SCALAR,
        EXISTS,
        /** False, and under NOT true, where nulls leave it unknown. */
        IN,
        /** Null where nulls leave it unknown. */
        IN_OR_NULL
    }

    private Subquery(Form form, RelNode query, int given) {
        super(form + " " + query.getId(), SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
        this.form = form;
        this.query = query;
        this.given = given;
    }

    public static RexNode call(Form form, RelNode query, List<RexNode> operands) {
        return call(form, query, operands, 0);
    }

    private static RexNode call(Form form, RelNode query, List<RexNode> operands, int given) {
        DataType type = form == Form.SCALAR ? Types.of(query).getFirst() : Primitive.BOOLEAN;
        return Scalars.call(new Subquery(form, form == Form.IN ? once(query) : query, given), type, operands);
    }

    public static Optional<Subquery> of(RexNode expression) {
        return expression instanceof RexCall call && call.getOperator() instanceof Subquery subquery
                ? Optional.of(subquery)
                : Optional.empty();
    }

    public static boolean occursIn(RexNode expression) {
        return Scalars.hasCall(expression, call -> call.getOperator() instanceof Subquery);
    }

    /** The rows, computed once if computing them twice could give others and they use no outer column. */
    public static RelNode once(RelNode rows) {
        return Relations.repeatable(rows) || !OuterColumns.usedBy(rows).isEmpty() ? rows : new Shared(rows, List.of());
    }

    /** The same subquery, for an enclosing query whose columns have moved. */
    public RexNode renumbered(IntUnaryOperator position, List<RexNode> operands) {
        return call(form, given > 0 ? query : OuterColumns.renumber(query, position), operands, given);
    }

    /** The same subquery, with these values for the outer columns unless it has been given others. Constants are put in place. */
    RexNode given(List<RexNode> parameters, List<RexNode> operands) {
        List<RexNode> own = operands.subList(0, operands.size() - given);
        List<RexNode> values = given > 0 ? operands.subList(own.size(), operands.size()) : parameters;
        List<Integer> varying = OuterColumns.usedBy(query).asList().stream()
                .filter(i -> !Parameters.isConstant(values.get(i)))
                .toList();
        RelNode rest = Parameters.replace(
                query,
                i -> varying.contains(i)
                        ? Scalars.outerColumn(varying.indexOf(i), Types.of(values.get(i)))
                        : values.get(i));
        List<RexNode> kept = varying.stream().map(values::get).toList();
        return Relations.onlyColumns(kept)
                ? call(form, OuterColumns.renumber(rest, i -> ((RexInputRef) kept.get(i)).getIndex()), own)
                : call(form, rest, Stream.concat(own.stream(), kept.stream()).toList(), kept.size());
    }

    /** How many of the last operands must be columns before the subquery can be joined. */
    int givenOperands() {
        return given;
    }

    /** The same subquery, for an enclosing query that groups. The shuttle restates an expression on its rows as one on its groups. */
    public RexNode regrouped(RexShuttle grouping, List<RexNode> operands) {
        return call(form, given > 0 ? query : OuterAggregate.regrouped(query, grouping), operands, given);
    }

    /** This IN, but null where nulls leave it unknown. */
    public RexNode orNull(List<RexNode> operands) {
        return call(Form.IN_OR_NULL, query, operands, given);
    }

    /** The enclosing query's columns that the subquery uses. */
    public ImmutableBitSet outerColumns() {
        return given > 0 ? ImmutableBitSet.of() : OuterColumns.usedBy(query);
    }

    public Form form() {
        return form;
    }

    RelNode query() {
        return query;
    }
}
