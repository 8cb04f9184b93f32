package dev.pintail.planner.algebra;

import dev.pintail.functions.Accumulator;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/** An accumulator as a Calcite aggregate function, which either reads rows or merges partial values. */
public final class AccumulatorOperator extends SqlAggFunction {
    private final Accumulator accumulator;
    private final Phase phase;

    /** What an accumulator's input is. */
    public enum Phase {
        ROWS,
        /** Rows, with one more argument that says whether to take each. */
        FILTERED_ROWS,
        PARTS
    }

    private AccumulatorOperator(Accumulator accumulator, Phase phase) {
        super(
                accumulator.name() + " of " + phase,
                null,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(Types.toCalcite(accumulator.type())),
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.FORBIDDEN);
        this.accumulator = accumulator;
        this.phase = phase;
    }

    public static AccumulatorOperator of(AggregateCall call) {
        return (AccumulatorOperator) call.getAggregation();
    }

    /** A call on columns of the aggregate's input. */
    public static AggregateCall call(Accumulator accumulator, Phase phase, List<Integer> arguments) {
        return AggregateCall.create(
                new AccumulatorOperator(accumulator, phase),
                false,
                false,
                false,
                List.of(),
                arguments,
                -1,
                null,
                RelCollations.EMPTY,
                Types.toCalcite(accumulator.type()),
                null);
    }

    /** The call that merges the partial values of a call, found in this column. */
    public static AggregateCall merge(AggregateCall partial, int column) {
        return call(of(partial).accumulator, Phase.PARTS, List.of(column));
    }

    public Accumulator accumulator() {
        return accumulator;
    }

    public Phase phase() {
        return phase;
    }
}
