package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.StructType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The columns that an expression can name at one level of a query. Case does not matter. */
record Names(List<Attribute> attributes) {
    static final Names NONE = new Names(List.of());

    List<Attribute> visible() {
        return attributes.stream().filter(attribute -> !attribute.hidden()).toList();
    }

    Names map(UnaryOperator<Attribute> change) {
        return new Names(attributes.stream().map(change).toList());
    }

    Names plus(Names more) {
        return new Names(
                Stream.concat(attributes.stream(), more.attributes.stream()).toList());
    }

    /** Records that the visible columns are, in order, the output of this node. */
    Names leaving(Node node) {
        AtomicInteger position = new AtomicInteger();
        boolean joins = node.operator() instanceof Operator.Join;
        return map(column -> column.hidden()
                ? column
                : new Attribute(
                        column.table(),
                        column.name(),
                        column.value(),
                        false,
                        new Trail(node.id(), position.getAndIncrement(), joins, column.trail())));
    }

    /** The column that came from an earlier node. On two sides of a join, it is the side that is that node itself. */
    Optional<Attribute> find(Expression.NodeColumn wanted) {
        List<Attribute> matches = whose(attributes, trail -> trail.isAt(wanted));
        if (matches.isEmpty()) {
            List<Attribute> derived =
                    whose(attributes, trail -> trail.after(wanted).isPresent());
            List<Attribute> joined = whose(
                    derived,
                    trail -> trail.after(wanted)
                            .filter(join -> join.joins()
                                    && whose(derived, other -> other.passes(join.node()))
                                                    .size()
                                            == derived.size())
                            .isPresent());
            matches = joined.isEmpty() ? derived : joined;
        }
        List<Attribute> shown = new Names(matches).visible();
        List<Attribute> best = shown.isEmpty() ? matches : shown;
        if (best.stream().map(Attribute::value).distinct().count() > 1) {
            throw new PintailException(
                    ErrorCode.AMBIGUOUS_NAME,
                    "The column " + wanted.name()
                            + " is on both sides of a self-join. Give each side an alias, as in df.as(\"a\"), and use col(\"a."
                            + wanted.name() + "\")");
        }
        return best.stream().findFirst();
    }

    private static List<Attribute> whose(List<Attribute> columns, Predicate<Trail> test) {
        return columns.stream()
                .filter(column -> column.trail() != null && test.test(column.trail()))
                .toList();
    }

    /** Resolves {@code table.column} or else {@code column}, and then any struct fields. */
    Optional<RexNode> find(List<String> name) {
        Optional<RexNode> qualified = name.size() < 2
                ? Optional.empty()
                : only(inTable(name.getFirst()), name.get(1))
                        .map(column -> fields(column, name.subList(2, name.size())));
        return qualified.or(() ->
                only(visible(), name.getFirst()).map(column -> fields(column, name.subList(1, name.size()))));
    }

    /** The columns that {@code qualifier.*} stands for. */
    List<Attribute> expand(List<String> qualifier) {
        if (qualifier.isEmpty()) {
            return visible();
        }
        List<Attribute> table = qualifier.size() == 1 ? inTable(qualifier.getFirst()) : List.of();
        if (!table.isEmpty()) {
            // Spark lists the columns that a USING join merged first.
            return table.stream()
                    .sorted(Comparator.comparing(column -> !column.hidden()))
                    .toList();
        }
        RexNode value = find(qualifier).orElse(null);
        if (value == null || !(Types.of(value) instanceof StructType struct)) {
            throw new PintailException(
                    ErrorCode.UNKNOWN_TABLE, "There is no table or struct " + String.join(".", qualifier) + " here");
        }
        return struct.fields().stream()
                .map(field -> new Attribute("", field.name(), Functions.field(value, field.name())))
                .toList();
    }

    private List<Attribute> inTable(String table) {
        return attributes.stream()
                .filter(attribute -> attribute.table().equalsIgnoreCase(table))
                .toList();
    }

    private static Optional<RexNode> only(List<Attribute> candidates, String name) {
        List<Attribute> matches = candidates.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .toList();
        if (matches.stream().map(Attribute::value).distinct().count() > 1) {
            List<String> choices = matches.stream()
                    .map(match -> match.table().isEmpty() ? match.name() : match.table() + "." + match.name())
                    .distinct()
                    .toList();
            throw new PintailException(
                    ErrorCode.AMBIGUOUS_NAME,
                    "The column " + name + " is ambiguous: "
                            + (choices.size() == 1
                                    ? "several have that name, so give them or their tables aliases"
                                    : "it could be " + String.join(" or ", choices)));
        }
        return matches.stream().findFirst().map(Attribute::value);
    }

    private static RexNode fields(RexNode column, List<String> path) {
        return path.isEmpty() ? column : fields(Functions.field(column, path.getFirst()), path.subList(1, path.size()));
    }
}
