package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells out select lists over one DataFrame's columns. Names are matched without regard to case. */
final class FrameColumns {
    private final DataFrame frame;
    private final List<Field> schema;

    FrameColumns(DataFrame frame) {
        this.frame = frame;
        this.schema = frame.schema();
    }

    Column at(int position) {
        return new Column(reference(position));
    }

    List<Expression> all() {
        return positions().mapToObj(this::reference).toList();
    }

    Column find(String name) {
        Expression written = Expressions.named(name);
        if (written.equals(Expressions.ALL)) {
            return Column.all(all());
        }
        List<String> parts = written instanceof Expression.Column column ? column.name() : List.of();
        List<Integer> matches = parts.isEmpty() ? List.of() : positionsOf(parts.get(0));
        if (matches.size() == 1 && parts.size() == 1) {
            return at(matches.get(0));
        }
        // The service explains a name that is unknown or ambiguous.
        frame.project(List.of(written));
        if (matches.size() != 1 || !(schema.get(matches.get(0)).type() instanceof StructType)) {
            return new Column(written);
        }
        Column field = at(matches.get(0));
        for (String part : parts.subList(1, parts.size())) {
            field = field.getField(part);
        }
        return field.as(parts.get(parts.size() - 1));
    }

    List<Expression> with(Map<String, Column> values) {
        List<Expression> replaced = new ArrayList<>(all());
        List<Expression> added = new ArrayList<>();
        values.forEach((name, value) -> {
            Expression output = new Expression.Named(value.value(), name);
            List<Integer> positions = positionsOf(name);
            positions.forEach(position -> replaced.set(position, output));
            if (positions.isEmpty()) {
                added.add(output);
            }
        });
        // A star keeps the requests of a long chain of calls small.
        return Stream.concat(
                        added.size() == values.size() ? Stream.of(Expressions.ALL) : replaced.stream(), added.stream())
                .toList();
    }

    List<Expression> renamed(Map<String, String> newNames) {
        List<Expression> outputs = new ArrayList<>(all());
        newNames.forEach((name, newName) -> positionsOf(name)
                .forEach(position -> outputs.set(position, new Expression.Named(reference(position), newName))));
        return outputs;
    }

    List<Expression> named(List<String> names) {
        if (names.size() != schema.size()) {
            throw Origins.mistake(
                    ErrorCode.INVALID_QUERY, "There are " + schema.size() + " columns, but " + names.size() + " names");
        }
        return positions()
                .<Expression>mapToObj(position -> new Expression.Named(reference(position), names.get(position)))
                .toList();
    }

    List<Expression> withoutNames(List<String> names) {
        return withoutPositions(
                names.stream().flatMap(name -> positionsOf(name).stream()).toList());
    }

    List<Expression> without(List<Column> columns) {
        return withoutPositions(columns.stream()
                .flatMap(column -> column.outputs().stream())
                .flatMap(column -> positionsOf(column).stream())
                .toList());
    }

    /** These columns' names, and then those that only the other has. */
    List<String> namesWith(FrameColumns other) {
        return Stream.concat(
                        schema.stream().map(Field::name),
                        other.schema.stream()
                                .map(Field::name)
                                .filter(name -> positionsOf(name).isEmpty()))
                .toList();
    }

    void require(List<String> names) {
        names.forEach(name -> find(Views.quoted(name)));
    }

    /** A union matches the fields of structs by position, which is by name only if they are in the same order. */
    void requireSameFields(FrameColumns other) {
        for (Field column : schema) {
            for (int position : other.positionsOf(column.name())) {
                DataType theirs = other.schema.get(position).type();
                List<String> names = fieldNames(column.type());
                if (!names.isEmpty() && !fieldNames(theirs).isEmpty() && !names.equals(fieldNames(theirs))) {
                    throw Origins.mistake(
                            ErrorCode.UNSUPPORTED,
                            "unionByName needs the fields of %s to have the same names and order, but they are %s and %s"
                                    .formatted(column.name(), column.type().typeName(), theirs.typeName()));
                }
            }
        }
    }

    private static List<String> fieldNames(DataType type) {
        if (type instanceof ArrayType array) {
            return fieldNames(array.element());
        }
        if (type instanceof MapType map) {
            return Stream.concat(fieldNames(map.key()).stream(), fieldNames(map.value()).stream())
                    .toList();
        }
        return type instanceof StructType struct
                ? struct.fields().stream()
                        .map(field -> field.name().toLowerCase(Locale.ROOT) + fieldNames(field.type()))
                        .toList()
                : List.of();
    }

    /** The columns in this order, with null for any that is missing. */
    List<Expression> arranged(List<String> names) {
        return names.stream()
                .map(name -> positionsOf(name).isEmpty() ? Column.of(null).as(name) : find(Views.quoted(name)))
                .flatMap(column -> column.outputs().stream())
                .toList();
    }

    List<Integer> positionsOf(String name) {
        return positions()
                .filter(position -> schema.get(position).name().equalsIgnoreCase(name))
                .boxed()
                .toList();
    }

    /** The columns of this name or, if there are none, the one that a name such as {@code alias.price} stands for. */
    List<Integer> resolve(String name) {
        List<Integer> exact = positionsOf(name);
        if (!exact.isEmpty()) {
            return exact;
        }
        Expression written = Expressions.named(name);
        // The service explains a name that is unknown or ambiguous.
        frame.project(List.of(written));
        List<Integer> qualified = written instanceof Expression.Column ? positionsOf(written) : List.of();
        if (qualified.isEmpty()) {
            throw Origins.mistake(ErrorCode.UNSUPPORTED, "'" + name + "' is not one whole column of this DataFrame");
        }
        return qualified;
    }

    /** The position that a column stands for, if any. Only the service knows, so it is asked about each of that name. */
    private List<Integer> positionsOf(Expression column) {
        String name = lastName(column);
        List<Integer> found = positionsOf(name).stream()
                .filter(position -> resolvesTo(column, position))
                .toList();
        if (found.size() > 1) {
            throw Origins.mistake(
                    ErrorCode.AMBIGUOUS_NAME,
                    "The column " + name + " is ambiguous: give each side of the join an alias");
        }
        return found;
    }

    private boolean resolvesTo(Expression column, int position) {
        DataFrame alone = frame.project(List.of(reference(position)));
        try {
            alone.project(List.of(column));
            return true;
        } catch (PintailException e) {
            if (e.failure().code() == ErrorCode.UNKNOWN_COLUMN) {
                return false;
            }
            throw e;
        }
    }

    private static String lastName(Expression column) {
        if (column instanceof Expression.NodeColumn known) {
            return known.name();
        }
        if (column instanceof Expression.Column written) {
            return written.name().get(written.name().size() - 1);
        }
        throw Origins.mistake(ErrorCode.INVALID_QUERY, "drop() takes columns, not values computed from them");
    }

    private List<Expression> withoutPositions(List<Integer> dropped) {
        return positions()
                .filter(position -> !dropped.contains(position))
                .mapToObj(this::reference)
                .toList();
    }

    private Expression reference(int position) {
        return new Expression.NodeColumn(
                frame.lineage().id(), position, schema.get(position).name());
    }

    private IntStream positions() {
        return IntStream.range(0, schema.size());
    }
}
