package dev.pintail.planner.analysis;

import com.google.common.primitives.Ints;
import dev.pintail.planner.algebra.Hinted;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Resolves hints. As in Spark, one that is not known is ignored. */
final class Hints {
    private Hints() {}

    static Relation resolve(Operator.Hint hint, Relation input, Scope scope) {
        return switch (hint.name().toLowerCase(Locale.ROOT)) {
            case "broadcast", "broadcastjoin", "mapjoin" ->
                input.withNode(new Hinted(input.node(), Hinted.Strategy.BROADCAST));
            case "merge", "shuffle_merge", "mergejoin", "shuffle_hash", "shuffle_replicate_nl" ->
                input.withNode(new Hinted(input.node(), Hinted.Strategy.SHUFFLE));
            case "coalesce" ->
                Partitioning.coalesce(
                        input,
                        count(hint)
                                .filter(_ -> hint.parameters().size() == 1)
                                .orElseThrow(() -> invalid(hint, "one number of partitions")));
            case "repartition", "rebalance" -> Partitioning.repartition(input, asked(hint), scope);
            case "repartition_by_range" -> Partitioning.byRange(input, asked(hint), scope);
            default -> input;
        };
    }

    private static Operator.Repartition asked(Operator.Hint hint) {
        Optional<Integer> count = count(hint);
        List<Expression> keys = hint.parameters().stream()
                .skip(count.isPresent() ? 1 : 0)
                .map(key -> switch (key) {
                    case Expression.Column _, Expression.NodeColumn _ -> key;
                    case Expression.Literal(DataType type, String name)
                    when type == Primitive.STRING && name != null -> new Expression.Column(List.of(name), null);
                    default -> throw invalid(hint, "a number of partitions, columns, or both");
                })
                .toList();
        return new Operator.Repartition(hint.input(), count.orElse(null), keys);
    }

    private static Optional<Integer> count(Operator.Hint hint) {
        return !hint.parameters().isEmpty()
                        && hint.parameters().getFirst() instanceof Expression.Literal(DataType type, String digits)
                        && Set.<DataType>of(Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT)
                                .contains(type)
                ? Optional.ofNullable(digits).map(Ints::tryParse)
                : Optional.empty();
    }

    private static PintailException invalid(Operator.Hint hint, String wanted) {
        return new PintailException(ErrorCode.INVALID_QUERY, "The hint " + hint.name() + " takes " + wanted);
    }
}
