package dev.pintail.planner.optimiser;

import com.google.common.collect.Iterables;
import dev.pintail.planner.algebra.Arranged;
import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Hinted;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Origins;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.type.MapType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/**
 * Takes a field, a map's value or a size out of a nested column before the rows are joined, sorted or shuffled, so that pruning
 * can drop the rest of it. Such a part never fails and is null if its column is, so it also passes an outer join.
 */
final class NestedParts {
    private NestedParts() {}

    static RelNode takeEarly(RelNode plan) {
        boolean any = Relations.tree(plan).stream()
                .anyMatch(node -> !partsIn(Relations.expressions(node)).isEmpty());
        return any ? with(plan, List.of()) : plan;
    }

    /** The relation with these parts of its columns after them. */
    private static RelNode with(RelNode plan, List<RexNode> wanted) {
        return Origins.carry(
                plan,
                switch (plan) {
                    case Project project
                    when wanted.stream()
                            .allMatch(part -> project.getProjects().get(column(part)) instanceof RexInputRef) ->
                        project(project, wanted);
                    case Project project -> Relations.extend(project(project, List.of()), wanted);
                    case Filter filter when moves(filter.getInput()) -> through(plan, wanted);
                    case Join _, Extended _, Ordered _, Arranged _, Hinted _ -> through(plan, wanted);
                    default -> Relations.extend(Relations.mapInputs(plan, input -> with(input, List.of())), wanted);
                });
    }

    private static RelNode project(Project project, List<RexNode> wanted) {
        List<RexNode> outputs = new ArrayList<>(project.getProjects());
        outputs.addAll(RelOptUtil.pushPastProject(wanted, project));
        RelNode input = project.getInput();
        List<RexNode> parts = moves(input) ? partsIn(outputs) : List.of();
        int width = Relations.width(input);
        return Relations.project(with(input, parts), replace(outputs, parts, part -> width + part, column -> column));
    }

    /** For an operator whose columns are those of its inputs, perhaps followed by some of its own. */
    private static RelNode through(RelNode plan, List<RexNode> wanted) {
        List<RexNode> needed = new ArrayList<>(Relations.expressions(plan));
        needed.addAll(wanted);
        List<RelNode> inputs = new ArrayList<>();
        List<RexNode> parts = new ArrayList<>();
        // Where each old column, and each part, is among the columns of the new inputs.
        List<Integer> columnPlaces = new ArrayList<>();
        List<Integer> partPlaces = new ArrayList<>();
        for (RelNode input : plan.getInputs()) {
            int first = columnPlaces.size();
            int end = first + Relations.width(input);
            List<RexNode> own = partsIn(needed).stream()
                    .filter(part -> column(part) >= first && column(part) < end)
                    .toList();
            inputs.add(with(input, Scalars.renumber(own, column -> column - first)));
            IntStream.range(first, end).forEach(column -> columnPlaces.add(column + parts.size()));
            own.forEach(_ -> partPlaces.add(end + partPlaces.size()));
            parts.addAll(own);
        }
        UnaryOperator<List<RexNode>> moved = expressions -> replace(
                expressions,
                parts,
                partPlaces::get,
                column -> column < columnPlaces.size() ? columnPlaces.get(column) : column + parts.size());
        List<RexNode> outputs = new ArrayList<>(Scalars.columns(plan));
        outputs.addAll(wanted);
        return Relations.project(rebuilt(plan, inputs, moved.apply(Relations.expressions(plan))), moved.apply(outputs));
    }

    private static RelNode rebuilt(RelNode plan, List<RelNode> inputs, List<RexNode> expressions) {
        return switch (plan) {
            case Join join -> Relations.join(inputs.getFirst(), inputs.getLast(), join.getJoinType(), expressions);
            case Filter _ -> Relations.filter(inputs.getFirst(), expressions);
            case Extended extended -> new Extended(inputs.getFirst(), extended.kind(), expressions);
            default -> Relations.withInputs(plan, inputs);
        };
    }

    private static List<RexNode> replace(
            List<RexNode> expressions, List<RexNode> parts, IntUnaryOperator partPlace, IntUnaryOperator columnPlace) {
        return new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                int part = parts.indexOf(call);
                return part < 0 ? super.visitCall(call) : Scalars.column(partPlace.applyAsInt(part), Types.of(call));
            }

            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return Scalars.renumber(column, columnPlace);
            }
        }.apply(expressions);
    }

    /** Whether rows are held or moved on their way to this relation's output. */
    private static boolean moves(RelNode plan) {
        return switch (plan) {
            case Project _, Filter _, Hinted _ -> moves(plan.getInput(0));
            case Join _, Extended _, Ordered _, Arranged _ -> true;
            default -> false;
        };
    }

    private static List<RexNode> partsIn(List<RexNode> expressions) {
        return expressions.stream()
                .flatMap(expression -> expression instanceof RexCall call
                        ? isPart(call) ? Stream.of(expression) : partsIn(call.getOperands()).stream()
                        : Stream.empty())
                .distinct()
                .toList();
    }

    private static boolean isPart(RexCall call) {
        List<RexNode> operands = call.getOperands();
        boolean narrows = switch (FunctionOperator.functionOf(call)) {
            case "field", "size", "cardinality", "array_size" -> true;
            case "subscript" ->
                Types.of(operands.getFirst()) instanceof MapType
                        && FunctionOperator.literalOf(operands.getLast()).isPresent();
            default -> false;
        };
        return narrows
                && (operands.getFirst() instanceof RexInputRef
                        || (operands.getFirst() instanceof RexCall whole && isPart(whole)));
    }

    private static int column(RexNode part) {
        return Iterables.getOnlyElement(Scalars.columnsUsed(List.of(part)));
    }
}
