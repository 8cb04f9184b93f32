package dev.pintail.connectors.avro;

import dev.pintail.connectors.decoded.FileWriter;
import dev.pintail.connectors.decoded.SparkTypes;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/** Encodes rows under the schema that Spark would give them, in which every value may be null. */
final class AvroEncoder implements FileWriter.Encoder {
    private final DataFileWriter<Object> file;

    private record Encoding(Schema schema, Writer writer) {}

    @FunctionalInterface
    private interface Writer {
        void write(Object value, Encoder bytes) throws IOException;
    }

    private AvroEncoder(DataFileWriter<Object> file) {
        this.file = file;
    }

    static FileWriter.Encoder open(StructType row, String name, String namespace, String codec, OutputStream target)
            throws IOException {
        Encoding encoding = struct(row, name, namespace);
        DataFileWriter<Object> file = new DataFileWriter<>(new DatumWriter<>() {
            @Override
            public void setSchema(Schema ignored) {}

            @Override
            public void write(Object value, Encoder bytes) throws IOException {
                encoding.writer().write(value, bytes);
            }
        });
        return new AvroEncoder(file.setCodec(CodecFactory.fromString(codec)).create(encoding.schema(), target));
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        file.append(row);
    }

    @Override
    public void finish() throws IOException {
        file.close();
    }

    private static Encoding of(DataType type, String name, String namespace) {
        return switch (type) {
            case Primitive primitive -> primitive(primitive);
            case CodedType coded -> throw new IllegalArgumentException(coded.typeName());
            case DecimalType decimal -> decimal(decimal, within(namespace, name));
            case StructType struct -> struct(struct, name, namespace);
            case ArrayType array -> {
                Encoding element = of(array.element(), name, namespace);
                yield new Encoding(
                        Schema.createArray(nullable(element)),
                        items((item, bytes) -> writeOrNull(element, item, bytes)));
            }
            case MapType map -> {
                Encoding value = of(map.value(), name, namespace);
                yield new Encoding(Schema.createMap(nullable(value)), items((entry, bytes) -> {
                    bytes.writeBytes((byte[]) ((Object[]) entry)[0]);
                    writeOrNull(value, ((Object[]) entry)[1], bytes);
                }));
            }
        };
    }

    private static Encoding primitive(Primitive type) {
        Writer count = (value, bytes) -> bytes.writeLong(Math.multiplyExact((Long) value, SparkTypes.unit(type)));
        Writer sized = (value, bytes) -> bytes.writeBytes((byte[]) value);
        return switch (type) {
            case VOID -> plain(Schema.Type.NULL, (_, _) -> {});
            case BOOLEAN -> plain(Schema.Type.BOOLEAN, (value, bytes) -> bytes.writeBoolean((Boolean) value));
            case TINYINT, SMALLINT, INT -> plain(Schema.Type.INT, count);
            case BIGINT -> plain(Schema.Type.LONG, count);
            case FLOAT -> plain(Schema.Type.FLOAT, (value, bytes) -> bytes.writeFloat(((Double) value).floatValue()));
            case DOUBLE -> plain(Schema.Type.DOUBLE, (value, bytes) -> bytes.writeDouble((Double) value));
            case STRING -> plain(Schema.Type.STRING, sized);
            case BINARY -> plain(Schema.Type.BYTES, sized);
            case DATE -> new Encoding(LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT)), count);
            case TIMESTAMP ->
                new Encoding(LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG)), count);
            case TIMESTAMP_NTZ ->
                new Encoding(LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG)), count);
            default -> {
                Encoding interval = plain(SparkTypes.countsMonths(type) ? Schema.Type.INT : Schema.Type.LONG, count);
                interval.schema().addProp(SparkTypes.NOTE, type.typeName());
                yield interval;
            }
        };
    }

    private static Encoding plain(Schema.Type type, Writer writer) {
        return new Encoding(Schema.create(type), writer);
    }

    private static Encoding decimal(DecimalType type, String namespace) {
        int size = BigInteger.TEN.pow(type.precision()).toByteArray().length;
        Schema schema = LogicalTypes.decimal(type.precision(), type.scale())
                .addToSchema(Schema.createFixed("fixed", null, namespace, size));
        return new Encoding(schema, (value, bytes) -> {
            byte[] digits = ((BigDecimal) value).unscaledValue().toByteArray();
            byte[] padded = new byte[size];
            Arrays.fill(padded, (byte) (digits[0] < 0 ? -1 : 0));
            System.arraycopy(digits, 0, padded, size - digits.length, digits.length);
            bytes.writeFixed(padded);
        });
    }

    private static Encoding struct(StructType type, String name, String namespace) {
        List<Encoding> encodings = new ArrayList<>();
        List<Schema.Field> fields = new ArrayList<>();
        for (Field field : type.fields()) {
            encodings.add(of(field.type(), field.name(), within(namespace, name)));
            fields.add(new Schema.Field(field.name(), nullable(encodings.getLast())));
        }
        return new Encoding(Schema.createRecord(name, null, namespace, false, fields), (value, bytes) -> {
            for (int field = 0; field < encodings.size(); field++) {
                writeOrNull(encodings.get(field), ((Object[]) value)[field], bytes);
            }
        });
    }

    /** Arrays and maps are both encoded as blocks of items. */
    private static Writer items(Writer item) {
        return (value, bytes) -> {
            Object[] items = (Object[]) value;
            bytes.setItemCount(items.length);
            for (Object each : items) {
                item.write(each, bytes);
            }
            bytes.writeArrayEnd();
        };
    }

    private static Schema nullable(Encoding encoding) {
        return encoding.schema().isNullable()
                ? encoding.schema()
                : Schema.createUnion(encoding.schema(), Schema.create(Schema.Type.NULL));
    }

    private static void writeOrNull(Encoding encoding, @Nullable Object value, Encoder bytes) throws IOException {
        if (encoding.schema().getType() != Schema.Type.NULL) {
            bytes.writeIndex(value == null ? 1 : 0);
        }
        if (value != null) {
            encoding.writer().write(value, bytes);
        }
    }

    private static String within(String namespace, String name) {
        return namespace.isEmpty() ? name : namespace + "." + name;
    }
}
