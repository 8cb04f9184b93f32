package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.subquery.Lowering;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Operator.JoinType;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Resolves joins. */
final class Joins {
    private Joins() {}

    static Relation resolve(Operator.Join join, Relation left, Relation right, Function<Names, Scope> scopes) {
        int offset = Relations.width(left.node());
        Names rightNames = right.names().map(column -> column.withValue(RexUtil.shift(column.value(), offset)));
        JoinRelType type = JoinRelType.valueOf(join.type().name());
        List<String> shared = join.natural() ? sharedNames(left, right) : spelledAs(left, join.using());
        List<RexNode> conditions = new ArrayList<>();
        for (String name : shared) {
            conditions.add(Functions.call("=", List.of(column(left.names(), name), column(rightNames, name))));
        }
        Names both = left.names().plus(rightNames);
        if (join.condition() != null) {
            conditions.add(Functions.condition("on", scopes.apply(both).perRow("ON", join.condition())));
        }
        Relation joined = new Relation(
                join(left.node(), right.node(), type, Scalars.and(conditions)),
                type.projectsRight() ? both : left.names());
        return shared.isEmpty()
                ? joined
                : merge(
                        joined,
                        shared,
                        name -> merged(join.type(), column(left.names(), name), column(rightNames, name)));
    }

    private static RelNode join(RelNode left, RelNode right, JoinRelType type, RexNode condition) {
        if (!Lowering.isNeededFor(condition)) {
            return Relations.join(left, right, type, List.of(condition));
        }
        if (type != JoinRelType.INNER) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Pintail supports a subquery, a Java function or a seeded rand in the condition of an inner join only");
        }
        return Lowering.filter(Relations.join(left, right, type, List.of()), condition);
    }

    private static List<String> sharedNames(Relation left, Relation right) {
        return left.columnNames().stream()
                .filter(name -> right.columnNames().stream().anyMatch(name::equalsIgnoreCase))
                .toList();
    }

    private static List<String> spelledAs(Relation side, List<String> names) {
        return names.stream()
                .map(name -> side.columnNames().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .orElse(name))
                .toList();
    }

    private static RexNode column(Names side, String name) {
        return side.find(List.of(name))
                .orElseThrow(() -> Suggestions.unknown(
                        ErrorCode.UNKNOWN_COLUMN,
                        "column",
                        name,
                        side.visible().stream().map(Attribute::name).toList()));
    }

    private static RexNode merged(JoinType type, RexNode left, RexNode right) {
        return switch (type) {
            case RIGHT -> right;
            case FULL -> Functions.call("coalesce", List.of(left, right));
            case INNER, LEFT, SEMI, ANTI -> left;
        };
    }

    /** Puts one column for each shared name first, and hides those that it stands for. */
    private static Relation merge(Relation joined, List<String> shared, Function<String, RexNode> values) {
        RelNode node =
                Relations.extend(joined.node(), shared.stream().map(values).toList());
        List<Attribute> merged = new ArrayList<>();
        for (String name : shared) {
            // It is still the DataFrame's column that gives it its value.
            RexNode value = values.apply(name);
            Trail trail = joined.names().visible().stream()
                    .filter(side -> side.value().equals(value))
                    .findFirst()
                    .map(Attribute::trail)
                    .orElse(null);
            RexNode column = Scalars.column(node, Relations.width(joined.node()) + merged.size());
            merged.add(new Attribute("", name, column, false, trail));
        }
        Names rest = joined.names()
                .map(column -> shared.stream().anyMatch(column.name()::equalsIgnoreCase) ? column.hide() : column);
        return new Relation(node, new Names(merged).plus(rest));
    }
}
