package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.StructType;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import dev.pintail.sdk.batch.Vector;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Reads a frame's rows as another encoder's values, matching columns and the fields of structs by name. The kernel casts
 * each to the type that is wanted. It casts a struct's fields by position, so those are put in order here, as they are read.
 */
record ByName<T>(Encoder<T> target) implements Encoder<T> {
    /** The frame's columns that this encoder reads, as the types that it needs. */
    Lineage fitted(Lineage frame, List<Field> columns) {
        List<Field> wanted = target.schema();
        boolean single = columns.size() == 1
                && wanted.size() == 1
                && wanted.get(0).name().equals(Encoders.VALUE);
        List<Expression> outputs = new ArrayList<>();
        for (Field field : wanted) {
            int position = single ? 0 : require(columns, field.name());
            Field column = columns.get(position);
            Expression value = new Expression.Column(List.of(column.name()), null);
            DataType type = fitted(column.type(), field.type(), field.name());
            outputs.add(new Expression.Named(
                    type.equals(column.type()) ? value : new Expression.Cast(value, type, false, Runner.caller()),
                    field.name()));
        }
        return Operators.select(frame, outputs);
    }

    @Override
    public List<Field> schema() {
        return target.schema();
    }

    @Override
    public IntFunction<T> reader(Batch batch, int firstColumn) {
        List<Vector> columns = new ArrayList<>();
        for (DataType type : types()) {
            columns.add(arranged(batch.columns().get(firstColumn + columns.size()), type));
        }
        return target.reader(new Batch(batch.rows(), columns), 0);
    }

    @Override
    public Consumer<T> writer(BatchBuilder builder, int firstColumn) {
        return target.writer(builder, firstColumn);
    }

    /** The type that has the actual one's fields, in its order, and the wanted one's values. */
    private static DataType fitted(DataType actual, DataType wanted, String name) {
        if (actual instanceof ArrayType from && wanted instanceof ArrayType to) {
            return new ArrayType(fitted(from.element(), to.element(), name));
        }
        if (actual instanceof MapType from && wanted instanceof MapType to) {
            return new MapType(fitted(from.key(), to.key(), name), fitted(from.value(), to.value(), name));
        }
        if (actual instanceof StructType from && wanted instanceof StructType to) {
            List<Field> fields = new ArrayList<>(from.fields());
            for (Field field : to.fields()) {
                int position = require(fields, field.name());
                Field own = fields.get(position);
                fields.set(
                        position, new Field(own.name(), fitted(own.type(), field.type(), name + "." + field.name())));
            }
            return new StructType(fields);
        }
        if (hasFraction(actual) && Types.isNumber(wanted) && !hasFraction(wanted)) {
            throw Origins.mistake(
                    ErrorCode.TYPE_MISMATCH,
                    "'%s' is %s, and would lose its fraction as %s. Round or cast it first"
                            .formatted(name, actual.typeName(), wanted.typeName()));
        }
        return actual instanceof DecimalType && wanted instanceof DecimalType ? actual : wanted;
    }

    private static Vector arranged(Vector vector, DataType wanted) {
        if (wanted instanceof ArrayType array) {
            Vector elements = arranged(vector.children().get(0), array.element());
            return with(vector, new ArrayType(elements.type()), List.of(elements));
        }
        if (wanted instanceof MapType map) {
            Vector entries = vector.children().get(0);
            Vector keys = arranged(entries.children().get(0), map.key());
            Vector values = arranged(entries.children().get(1), map.value());
            return with(
                    vector,
                    new MapType(keys.type(), values.type()),
                    List.of(with(entries, entries.type(), List.of(keys, values))));
        }
        if (wanted instanceof StructType to && vector.type() instanceof StructType from) {
            List<Vector> children = new ArrayList<>();
            List<Field> fields = new ArrayList<>();
            for (Field field : to.fields()) {
                Vector child = arranged(vector.children().get(require(from.fields(), field.name())), field.type());
                children.add(child);
                fields.add(new Field(field.name(), child.type()));
            }
            return with(vector, new StructType(fields), children);
        }
        return vector;
    }

    private static Vector with(Vector vector, DataType type, List<Vector> children) {
        return new Vector(type, vector.length(), vector.nullCount(), vector.buffers(), children);
    }

    private static int require(List<Field> fields, String name) {
        return IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Origins.mistake(
                        ErrorCode.UNKNOWN_COLUMN,
                        "There is no column '" + name + "' among "
                                + fields.stream().map(Field::name).toList()));
    }

    private static boolean hasFraction(DataType type) {
        return Types.isFloatingPoint(type) || (type instanceof DecimalType decimal && decimal.scale() > 0);
    }
}
