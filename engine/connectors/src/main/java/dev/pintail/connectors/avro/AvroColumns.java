package dev.pintail.connectors.avro;

import dev.pintail.connectors.decoded.JulianDays;
import dev.pintail.connectors.decoded.SparkTypes;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import dev.pintail.storage.Location;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Makes the columns of one file's schemas. */
final class AvroColumns {
    private static final long MICROS_OF_1900 = -2_208_988_800_000_000L;
    /** A schema can name a record many times, so a short one can stand for a vast type. */
    private static final int MOST_TYPES = 100_000;

    private final Location file;
    private final boolean hybrid;
    private final boolean writtenInUtc;
    private final Set<String> openRecords = new HashSet<>();
    private int depth;
    private int types;

    /** Takes the file's metadata, in which Spark marks its calendar. */
    AvroColumns(Location file, Function<String, @Nullable String> metadata) {
        this.file = file;
        this.hybrid = metadata.apply("org.apache.spark.legacyDateTime") != null
                || Objects.requireNonNullElse(metadata.apply("org.apache.spark.version"), "")
                        .startsWith("2.");
        this.writtenInUtc = Set.of("UTC", "Etc/UTC", "GMT", "Z")
                .contains(Objects.requireNonNullElse(metadata.apply("org.apache.spark.timeZone"), ""));
    }

    AvroColumn of(Schema schema) {
        if (++depth > 2 * Schemas.MAX_DEPTH || ++types > MOST_TYPES) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "The types of " + file + " are too many, or nested too deeply");
        }
        AvroColumn column = switch (schema.getType()) {
            case NULL -> new AvroColumn(Primitive.VOID, _ -> null);
            case BOOLEAN -> new AvroColumn(Primitive.BOOLEAN, Decoder::readBoolean);
            case INT, LONG -> count(schema);
            case FLOAT -> new AvroColumn(Primitive.FLOAT, bytes -> (double) bytes.readFloat());
            case DOUBLE -> new AvroColumn(Primitive.DOUBLE, Decoder::readDouble);
            case STRING -> new AvroColumn(Primitive.STRING, AvroColumns::sized);
            case BYTES, FIXED -> binary(schema);
            case ENUM -> {
                List<byte[]> symbols = schema.getEnumSymbols().stream()
                        .map(symbol -> symbol.getBytes(StandardCharsets.UTF_8))
                        .toList();
                yield new AvroColumn(Primitive.STRING, bytes -> symbols.get(bytes.readEnum()));
            }
            case ARRAY -> {
                AvroColumn element = of(schema.getElementType());
                yield new AvroColumn(new ArrayType(element.type()), bytes -> items(bytes, element.reader()));
            }
            case MAP -> {
                AvroColumn value = of(schema.getValueType());
                AvroColumn.Reader entry = bytes ->
                        new @Nullable Object[] {sized(bytes), value.reader().read(bytes)};
                yield new AvroColumn(new MapType(Primitive.STRING, value.type()), bytes -> items(bytes, entry));
            }
            case RECORD -> struct(schema);
            case UNION -> union(schema.getTypes().stream().map(this::of).toList(), schema);
        };
        depth--;
        return column;
    }

    private AvroColumn count(Schema schema) {
        String logical = Optional.ofNullable(schema.getLogicalType())
                .map(LogicalType::getName)
                .orElse("");
        DataType plain = SparkTypes.interval(schema.getProp(SparkTypes.NOTE))
                .orElse(schema.getType() == Schema.Type.INT ? Primitive.INT : Primitive.BIGINT);
        return switch (logical) {
            case "date" -> count(Primitive.DATE, day -> hybrid ? JulianDays.day(day) : day);
            case "timestamp-micros" -> count(Primitive.TIMESTAMP, this::instant);
            case "timestamp-millis" -> count(Primitive.TIMESTAMP, millis -> instant(Math.multiplyExact(millis, 1000)));
            case "local-timestamp-micros" -> count(Primitive.TIMESTAMP_NTZ, micros -> micros);
            case "local-timestamp-millis" -> count(Primitive.TIMESTAMP_NTZ, millis -> Math.multiplyExact(millis, 1000));
            default -> count(plain, value -> value / SparkTypes.unit(plain));
        };
    }

    private static AvroColumn count(DataType type, LongUnaryOperator convert) {
        return new AvroColumn(type, bytes -> convert.applyAsLong(bytes.readLong()));
    }

    /** Before 1900, the hybrid calendar also has other offsets for most zones. */
    private long instant(long micros) {
        if (!hybrid || micros >= MICROS_OF_1900) {
            return micros;
        }
        if (!writtenInUtc) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    file
                            + " has a timestamp before 1900 in Spark 2's hybrid calendar, which is supported only if it was written in UTC. Rewrite it with Spark 3.1 or later, with the rebase mode for writing set to CORRECTED");
        }
        return JulianDays.micros(micros);
    }

    private AvroColumn binary(Schema schema) {
        AvroColumn.Reader raw = schema.getType() == Schema.Type.BYTES
                ? AvroColumns::sized
                : bytes -> fixed(bytes, schema.getFixedSize());
        if (!(schema.getLogicalType() instanceof LogicalTypes.Decimal decimal)) {
            return new AvroColumn(Primitive.BINARY, raw);
        }
        if (decimal.getPrecision() > DecimalType.MAX_PRECISION) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, file + " has a decimal of over " + DecimalType.MAX_PRECISION + " digits");
        }
        return new AvroColumn(
                new DecimalType(decimal.getPrecision(), decimal.getScale()),
                bytes -> new BigDecimal(new BigInteger((byte[]) raw.read(bytes)), decimal.getScale()));
    }

    private AvroColumn struct(Schema schema) {
        if (schema.getFields().isEmpty() || !openRecords.add(schema.getFullName())) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "The record " + schema.getFullName() + " of " + file
                            + " holds itself or has no fields, which is not supported");
        }
        List<AvroColumn> columns =
                schema.getFields().stream().map(field -> of(field.schema())).toList();
        openRecords.remove(schema.getFullName());
        return new AvroColumn(
                struct(columns, field -> schema.getFields().get(field).name()), bytes -> {
                    @Nullable Object[] fields = new Object[columns.size()];
                    for (int field = 0; field < fields.length; field++) {
                        fields[field] = columns.get(field).reader().read(bytes);
                    }
                    return fields;
                });
    }

    /** Apart from null, one type is itself, two widths of a number are the wider, and others are a struct with a member for each. */
    private static AvroColumn union(List<AvroColumn> branches, Schema schema) {
        List<AvroColumn> members = branches.stream()
                .filter(branch -> branch.type() != Primitive.VOID)
                .toList();
        Set<Schema.Type> kinds = schema.getTypes().stream()
                .map(Schema::getType)
                .filter(kind -> kind != Schema.Type.NULL)
                .collect(Collectors.toSet());
        AvroColumn.Reader chosen =
                bytes -> branches.get(bytes.readIndex()).reader().read(bytes);
        if (members.size() <= 1) {
            return new AvroColumn(
                    members.isEmpty() ? Primitive.VOID : members.getFirst().type(), chosen);
        }
        if (kinds.equals(Set.of(Schema.Type.FLOAT, Schema.Type.DOUBLE))) {
            return new AvroColumn(Primitive.DOUBLE, chosen);
        }
        if (kinds.equals(Set.of(Schema.Type.INT, Schema.Type.LONG))) {
            return new AvroColumn(
                    Primitive.BIGINT,
                    bytes -> branches.get(bytes.readIndex()).type() == Primitive.VOID
                            ? null
                            : (Object) bytes.readLong());
        }
        int[] places = branches.stream().mapToInt(members::indexOf).toArray();
        return new AvroColumn(struct(members, member -> "member" + member), bytes -> {
            int place = places[bytes.readIndex()];
            if (place < 0) {
                return null;
            }
            @Nullable Object[] fields = new Object[members.size()];
            fields[place] = members.get(place).reader().read(bytes);
            return fields;
        });
    }

    private static StructType struct(List<AvroColumn> columns, IntFunction<String> names) {
        return new StructType(IntStream.range(0, columns.size())
                .mapToObj(field ->
                        new Field(names.apply(field), columns.get(field).type()))
                .toList());
    }

    /** Arrays and maps are both encoded as blocks of items. */
    private static @Nullable Object[] items(Decoder bytes, AvroColumn.Reader item) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        for (long count = bytes.readArrayStart(); count > 0; count = bytes.arrayNext()) {
            for (long left = count; left > 0; left--) {
                items.add(item.read(bytes));
            }
        }
        return items.toArray();
    }

    /** A damaged length must not be allocated. The decoder holds one whole block. */
    private static byte[] sized(Decoder bytes) throws IOException {
        long length = bytes.readLong();
        if (length < 0 || length > ((BinaryDecoder) bytes).inputStream().available()) {
            throw new IOException("a value is longer than its block");
        }
        return fixed(bytes, (int) length);
    }

    private static byte[] fixed(Decoder bytes, int length) throws IOException {
        byte[] value = new byte[length];
        bytes.readFixed(value);
        return value;
    }
}
