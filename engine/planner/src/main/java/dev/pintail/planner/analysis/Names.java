package dev.pintail.planner.analysis;

import com.google.common.base.Suppliers;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.limit.Checkpoint;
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
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The columns that an expression can name at one level of a query. Case does not matter. */
final class Names {
    static final Names NONE = new Names(List.of());

    private final List<Attribute> attributes;
    private final Supplier<ListMultimap<String, Attribute>> byName = Suppliers.memoize(this::indexNames);
    private final Supplier<ListMultimap<RexNode, Attribute>> byValue =
            Suppliers.memoize(() -> Multimaps.index(attributes(), Attribute::value));

    private boolean used;

    Names(List<Attribute> attributes) {
        this.attributes = attributes;
    }

    List<Attribute> attributes() {
        return attributes;
    }

    /** Whether a name has been resolved to one of these columns. */
    boolean wasUsed() {
        return used;
    }

    /** The first column that has this value. */
    Optional<Attribute> withValue(RexNode value) {
        return byValue.get().get(value).stream().findFirst();
    }

    List<Attribute> visible() {
        Checkpoint.pass();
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
                        column.schema(),
                        column.table(),
                        column.name(),
                        column.value(),
                        false,
                        new Trail(node.id(), position.getAndIncrement(), joins, column.trail()),
                        column.declared()));
    }

    /** The column that came from an earlier node. On two sides of a join, it is the side that is that node itself. */
    Optional<Attribute> find(Expression.NodeColumn wanted) {
        Checkpoint.pass();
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
        if (name.isEmpty()) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, "A column needs a name");
        }
        Optional<RexNode> qualified = IntStream.of(3, 2, 1)
                .filter(parts -> parts < name.size())
                .boxed()
                .flatMap(parts -> only(name.get(parts), column -> column.isIn(name.subList(0, parts)))
                        .map(column -> fields(column, name.subList(parts + 1, name.size())))
                        .stream())
                .findFirst();
        return qualified.or(() -> only(name.getFirst(), column -> !column.hidden())
                .map(column -> fields(column, name.subList(1, name.size()))));
    }

    /** The columns that {@code qualifier.*} stands for. */
    List<Attribute> expand(List<String> qualifier) {
        if (qualifier.isEmpty()) {
            return visible();
        }
        List<Attribute> table =
                attributes.stream().filter(column -> column.isIn(qualifier)).toList();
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

    boolean has(String column) {
        return byName.get().containsKey(column);
    }

    boolean isAmbiguous(String column) {
        return byName.get().get(column).stream()
                        .map(Attribute::value)
                        .distinct()
                        .limit(2)
                        .count()
                > 1;
    }

    boolean hasTable(String table) {
        return !inTable(table).isEmpty();
    }

    private List<Attribute> inTable(String table) {
        return attributes.stream()
                .filter(attribute -> attribute.table().equalsIgnoreCase(table))
                .toList();
    }

    private ListMultimap<String, Attribute> indexNames() {
        ListMultimap<String, Attribute> index = MultimapBuilder.treeKeys(String.CASE_INSENSITIVE_ORDER)
                .arrayListValues()
                .build();
        attributes.forEach(column -> index.put(column.name(), column));
        return index;
    }

    private Optional<RexNode> only(String name, Predicate<Attribute> candidate) {
        List<Attribute> matches =
                byName.get().get(name).stream().filter(candidate).toList();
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
        used |= !matches.isEmpty();
        return matches.stream().findFirst().map(Attribute::value);
    }

    private static RexNode fields(RexNode column, List<String> path) {
        return path.isEmpty() ? column : fields(Functions.field(column, path.getFirst()), path.subList(1, path.size()));
    }
}
