package dev.pintail.planner.analysis;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.pintail.planner.algebra.Equality;
import dev.pintail.planner.algebra.JoinKeys;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.algebra.UserOperator;
import dev.pintail.planner.subquery.Lowering;
import dev.pintail.planner.subquery.Subquery;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Operator.JoinType;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Resolves joins. */
final class Joins {
    private Joins() {}

    /** A join's inputs, and what makes the scope of its condition from the names of their columns. */
    record Sides(Relation left, Relation right, Function<Names, Scope> scopes) {
        /** Those whose rows the join looks into only to see if they match, or may put nulls in place of. */
        List<Relation> optionalIn(JoinType type) {
            return switch (type) {
                case INNER -> List.of();
                case LEFT, SEMI, ANTI -> List.of(right);
                case RIGHT -> List.of(left);
                case FULL -> List.of(left, right);
            };
        }
    }

    static Relation resolve(Operator.Join join, Sides sides) {
        JoinRelType type = JoinRelType.valueOf(join.type().name());
        RelNode left = sides.left().node();
        RelNode right = sides.right().node();
        return resolve(
                join,
                sides,
                (condition, _) -> joinOnKeys(left, right, type, UnknownMatches.kept(left, right, type, condition)));
    }

    /** Names the columns of what the function makes of the join's condition, and of a scope that has both sides. */
    static Relation resolve(Operator.Join join, Sides sides, BiFunction<RexNode, Scope, RelNode> pairing) {
        Relation left = sides.left();
        Relation right = sides.right();
        int offset = Relations.width(left.node());
        Names rightNames = right.names().map(column -> column.withValue(RexUtil.shift(column.value(), offset)));
        JoinRelType type = JoinRelType.valueOf(join.type().name());
        List<String> shared = join.natural() ? sharedNames(left, right) : spelledAs(left, join.using());
        List<RexNode> conditions = new ArrayList<>();
        for (String name : shared) {
            List<RexNode> keys = List.of(column(left.names(), name), column(rightNames, name));
            conditions.add(Functions.call(
                    "=",
                    TextLengths.padded(
                            keys,
                            List.of(
                                    left.names().withValue(keys.getFirst()).map(Attribute::definition),
                                    rightNames.withValue(keys.getLast()).map(Attribute::definition)))));
        }
        Names both = left.names().plus(rightNames);
        if (join.condition() != null) {
            conditions.add(Functions.condition("on", sides.scopes().apply(both).perRow("ON", join.condition())));
            Draws.refuseIn("ON", conditions.getLast());
            JoinSubqueries.refuseCorrelatedValue(conditions.getLast());
        }
        Relation joined = new Relation(
                pairing.apply(Scalars.and(conditions), sides.scopes().apply(both)),
                type.projectsRight() ? both : left.names());
        return shared.isEmpty()
                ? joined
                : merge(
                        joined,
                        shared,
                        name -> merged(join.type(), column(left.names(), name), column(rightNames, name)),
                        shared.stream()
                                .flatMap(name -> Stream.of(column(left.names(), name), column(rightNames, name)))
                                .toList());
    }

    /** Joins on columns in place of keys that call users' functions, which only one input at a time can evaluate. */
    private static RelNode joinOnKeys(RelNode left, RelNode right, JoinRelType type, RexNode condition) {
        int leftWidth = Relations.width(left);
        JoinKeys keys = JoinKeys.of(condition, leftWidth);
        if (Stream.concat(keys.left().stream(), keys.right().stream()).noneMatch(UserOperator::occursIn)) {
            return join(left, right, type, condition);
        }
        int count = keys.left().size();
        RelNode keyedLeft = withKeys(left, 0, keys.left(), keys.rest());
        RelNode keyedRight = withKeys(right, leftWidth, keys.right(), keys.rest());
        List<RexNode> conditions =
                new ArrayList<>(Scalars.renumber(keys.rest(), column -> column < leftWidth ? column : column + count));
        for (int i = 0; i < count; i++) {
            RexNode rightKey = RexUtil.shift(Scalars.column(keyedRight, Relations.width(right) + i), leftWidth + count);
            conditions.add(new Equality(
                            Scalars.column(keyedLeft, leftWidth + i),
                            rightKey,
                            keys.nullSafe().contains(i))
                    .toCondition());
        }
        RelNode joined = join(keyedLeft, keyedRight, type, Scalars.and(conditions));
        int rightWidth = type.projectsRight() ? Relations.width(right) : 0;
        return Relations.select(
                joined,
                ImmutableBitSet.range(leftWidth)
                        .union(ImmutableBitSet.range(leftWidth + count, leftWidth + count + rightWidth))
                        .asList());
    }

    /** A key is computed only for the rows that pass the conditions on their own side. */
    private static RelNode withKeys(RelNode side, int offset, List<RexNode> keys, List<RexNode> conditions) {
        ImmutableBitSet own = ImmutableBitSet.range(offset, offset + Relations.width(side));
        RexNode guard = RexUtil.shift(
                Scalars.and(conditions.stream()
                        .filter(part -> own.contains(Scalars.columnsUsed(List.of(part))) && !Subquery.occursIn(part))
                        .toList()),
                -offset);
        return Lowering.extend(
                side,
                keys.stream()
                        .map(key -> guard.isAlwaysTrue()
                                ? key
                                : Scalars.when(List.of(guard, key, Scalars.literal(Types.of(key), null))))
                        .toList());
    }

    private static RelNode join(RelNode left, RelNode right, JoinRelType type, RexNode condition) {
        if (!Lowering.isNeededFor(condition)) {
            return Relations.join(left, right, type, List.of(condition));
        }
        if (type != JoinRelType.INNER && Subquery.occursIn(condition)) {
            return JoinSubqueries.join(
                    left, right, condition, (first, second, rest) -> join(first, second, type, rest));
        }
        if (type != JoinRelType.INNER) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Pintail supports a Java function or a seeded rand in the condition of an inner join only");
        }
        JoinSubqueries.checkCorrelation(condition, Relations.width(left));
        return Lowering.filter(Relations.join(left, right, type, List.of()), condition);
    }

    /** As in Spark, a name is there as often as both sides have it. */
    private static List<String> sharedNames(Relation left, Relation right) {
        Multiset<String> unused = TreeMultiset.create(String.CASE_INSENSITIVE_ORDER);
        unused.addAll(right.columnNames());
        return left.columnNames().stream().filter(unused::remove).toList();
    }

    private static List<String> spelledAs(Relation side, List<String> names) {
        return names.stream()
                .map(name -> side.columnNames().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .orElse(name))
                .toList();
    }

    /** As in Spark, the first of several that have the name. */
    private static RexNode column(Names side, String name) {
        return side.visible().stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst()
                .map(Attribute::value)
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
    private static Relation merge(
            Relation joined, List<String> shared, Function<String, RexNode> values, List<RexNode> replaced) {
        RelNode node =
                Relations.extend(joined.node(), shared.stream().map(values).toList());
        List<Attribute> merged = new ArrayList<>();
        for (String name : shared) {
            // It is still the DataFrame's column that gives it its value.
            RexNode value = values.apply(name);
            Optional<Attribute> source = joined.names().visible().stream()
                    .filter(side -> side.value().equals(value))
                    .findFirst();
            RexNode column = Scalars.column(node, Relations.width(joined.node()) + merged.size());
            merged.add(new Attribute(
                    "",
                    "",
                    name,
                    column,
                    false,
                    source.map(Attribute::trail).orElse(null),
                    source.map(Attribute::declared).orElse(null)));
        }
        Names rest = joined.names().map(column -> replaced.contains(column.value()) ? column.hide() : column);
        return new Relation(node, new Names(merged).plus(rest));
    }
}
