package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Keeps rows by chance. */
final class Samples {
    private static final int MAX_COPIES_ON_AVERAGE = 100;

    private Samples() {}

    static RelNode sample(RelNode input, Operator.Sample sample) {
        double most = sample.withReplacement() ? MAX_COPIES_ON_AVERAGE : 1;
        if (!(sample.fraction() >= 0 && sample.fraction() <= most)) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "A sample's fraction must be from 0 to " + (int) most);
        }
        RexNode seed = Scalars.literal(Primitive.BIGINT, Long.toString(sample.seed()));
        RelNode drawn = new Extended(input, Extended.Kind.POSITION, List.of(Functions.call("rand", List.of(seed))));
        RexNode chance = Scalars.column(drawn, Relations.width(input));
        RelNode kept = sample.withReplacement()
                ? Extended.copies(drawn, poisson(chance, sample.fraction()))
                : Relations.filter(drawn, List.of(Functions.call("<", List.of(chance, number(sample.fraction())))));
        return Relations.project(kept, Scalars.columns(input));
    }

    /** The count whose Poisson distribution first covers the chance. */
    private static RexNode poisson(RexNode chance, double mean) {
        List<RexNode> operands = new ArrayList<>();
        double probability = Math.exp(-mean);
        int count = 0;
        for (double covered = probability; covered < 1 - 1e-12; covered += probability) {
            operands.add(Functions.call("<", List.of(chance, number(covered))));
            operands.add(Scalars.literal(Primitive.INT, Integer.toString(count)));
            probability *= mean / ++count;
        }
        operands.add(Scalars.literal(Primitive.INT, Integer.toString(count)));
        return operands.size() == 1 ? operands.getFirst() : Scalars.when(operands);
    }

    private static RexNode number(double value) {
        return Scalars.literal(Primitive.DOUBLE, Double.toString(value));
    }
}
