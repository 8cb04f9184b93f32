package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.WindowOperator;
import dev.pintail.planner.subquery.OuterAggregate;
import dev.pintail.planner.subquery.Subquery;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.sql.SqlOperator;

/**
 * What Spark admits in the clauses that follow a select list. Most rules are about what a clause spells out itself,
 * which is told from what it takes through an alias by the identity of the operators.
 */
final class ClauseRules {
    private final List<RexNode> outputs;
    private final GroupingSets groups;
    private final Set<SqlOperator> selected = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<RexNode> selectedAggregates = new HashSet<>();

    ClauseRules(List<RexNode> outputs, GroupingSets groups) {
        this.outputs = outputs;
        this.groups = groups;
        outputs.forEach(output -> callsIn(output).forEach(call -> {
            selected.add(call.getOperator());
            if (isAggregate(call)) {
                selectedAggregates.add(call);
            }
        }));
    }

    void checkOutputs() {
        if (outputs.stream().anyMatch(OuterAggregate::occursIn)) {
            throw OuterAggregate.misplaced();
        }
        if (!groups.sets().isEmpty()
                && outputs.stream()
                        .flatMap(ClauseRules::callsIn)
                        .anyMatch(call -> !isScalar(call) && isCorrelated(call))) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Pintail does not support selecting a correlated EXISTS or IN with grouping sets");
        }
    }

    void checkQualify(RexNode test) {
        if (callsIn(test).anyMatch(call -> isAggregate(call) && !selected.contains(call.getOperator()))) {
            throw invalid("QUALIFY cannot call an aggregate function: select it, and use its alias");
        }
        if (!WindowOperator.occursIn(test) && outputs.stream().noneMatch(WindowOperator::occursIn)) {
            throw invalid("QUALIFY needs a window function, in its condition or among the selected columns");
        }
    }

    void checkSortKey(RexNode key, Optional<RexNode> having) {
        checkGrouping(key);
        if (written(key).anyMatch(call -> Subquery.of(call).isPresent() && (!isScalar(call) || isCorrelated(call)))) {
            throw invalid("ORDER BY cannot hold EXISTS, IN or a correlated subquery: select it, and sort by its alias");
        }
        if (usesUnselectedKey(key) && having.filter(this::usesUnselectedKey).isPresent()) {
            throw invalid(
                    "ORDER BY and HAVING cannot both use a computed key that is not selected: select it, and use its alias");
        }
        List<RexCall> aggregates = written(key).filter(ClauseRules::isAggregate).toList();
        if (aggregates.isEmpty()) {
            return;
        }
        if (outputs.stream().anyMatch(WindowOperator::occursIn)
                || having.stream()
                        .flatMap(ClauseRules::callsIn)
                        .anyMatch(call -> isAggregate(call) && !selectedAggregates.contains(call))) {
            throw invalid(
                    "ORDER BY cannot call an aggregate function after a window, or after a HAVING on one that is not selected: select it, and sort by its alias");
        }
        // Spark sorts by the aggregate of the key as the grouping set shows it, which may be null.
        List<RexNode> shownKeys = groups.keys().stream()
                .filter(value -> value instanceof RexInputRef && outputs.contains(value))
                .toList();
        if (groups.sets().size() > 1 && Scalars.columnsUsed(aggregates).intersects(Scalars.columnsUsed(shownKeys))) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Pintail does not support ORDER BY an aggregate of a grouping set's key: select it, and sort by its alias");
        }
    }

    private boolean usesUnselectedKey(RexNode value) {
        return written(value)
                .map(call -> GroupingSets.spelledAsIn(groups.keys(), call))
                .anyMatch(call -> groups.keys().contains(call) && !outputs.contains(call));
    }

    void checkGrouping(RexNode value) {
        if (Set.copyOf(groups.sets()).size() < groups.sets().size()
                && written(value)
                        .anyMatch(call -> FunctionOperator.functionOf(call).equals("grouping"))) {
            throw invalid("Where a grouping set is repeated, grouping and grouping_id can only be selected");
        }
    }

    /** The calls that a clause spells out, apart from those inside a window function. */
    private Stream<RexCall> written(RexNode value) {
        if (!(value instanceof RexCall call) || call.getOperator() instanceof WindowOperator) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.of(call).filter(_ -> !selected.contains(call.getOperator())),
                call.getOperands().stream().flatMap(this::written));
    }

    private static Stream<RexCall> callsIn(RexNode value) {
        List<RexCall> calls = new ArrayList<>();
        value.accept(new RexVisitorImpl<Boolean>(true) {
            @Override
            public Boolean visitCall(RexCall call) {
                calls.add(call);
                call.getOperands().forEach(operand -> operand.accept(this));
                return true;
            }
        });
        return calls.stream();
    }

    private static boolean isAggregate(RexCall call) {
        return call.getOperator() instanceof PendingAggregate;
    }

    private static boolean isScalar(RexCall call) {
        return Subquery.of(call)
                .filter(subquery -> subquery.form() == Subquery.Form.SCALAR)
                .isPresent();
    }

    private static boolean isCorrelated(RexCall call) {
        return Subquery.of(call)
                .filter(subquery -> !subquery.outerColumns().isEmpty())
                .isPresent();
    }

    private static PintailException invalid(String message) {
        return new PintailException(ErrorCode.INVALID_QUERY, message);
    }
}
