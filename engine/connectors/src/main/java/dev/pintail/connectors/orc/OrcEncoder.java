package dev.pintail.connectors.orc;

import dev.pintail.connectors.decoded.FileWriter;
import dev.pintail.connectors.decoded.SparkTypes;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.jspecify.annotations.Nullable;

/** Encodes rows with the types that Spark would give them, in UTC and in the Gregorian calendar, which the file says. */
final class OrcEncoder implements FileWriter.Encoder {
    /** A stripe is held on the heap until it is whole. */
    private static final DataSize STRIPE = DataSize.ofMebibytes(32);
    /** ORC counts seconds towards zero before 1970, so it has no way to store these times. */
    private static final long FIRST_LOST_MICROSECOND = -999_000;

    private final StructType type;
    private final Writer file;
    private final VectorizedRowBatch batch;

    private OrcEncoder(StructType type, Writer file) {
        this.type = type;
        this.file = file;
        this.batch = file.getSchema().createRowBatchV2();
        Stream.of(batch.cols).forEach(OrcEncoder::markGregorian);
    }

    static FileWriter.Encoder open(StructType row, String codec, OutputStream target) throws IOException {
        OrcFile.WriterOptions options = OrcFile.writerOptions(new Configuration(false))
                .setSchema(description(row))
                .compress(CompressionKind.valueOf(codec.toUpperCase(Locale.ROOT)))
                .stripeSize(STRIPE.bytes())
                .blockPadding(false)
                .useUTCTimestamp(true)
                .setProlepticGregorian(true);
        options.physicalWriter(
                new PhysicalFsWriter(new FSDataOutputStream(target, null), options, new WriterEncryptionVariant[0]));
        return new OrcEncoder(row, new WriterImpl(null, new Path("/" + UUID.randomUUID()), options));
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        setFields(batch.cols, batch.size++, type, row);
        if (batch.size == batch.getMaxSize()) {
            flush();
        }
    }

    @Override
    public void finish() throws IOException {
        flush();
        file.close();
    }

    private void flush() throws IOException {
        if (batch.size > 0) {
            file.addRowBatch(batch);
            batch.reset();
        }
    }

    private static TypeDescription description(DataType type) {
        return switch (type) {
            case Primitive.BOOLEAN -> TypeDescription.createBoolean();
            case Primitive.TINYINT -> TypeDescription.createByte();
            case Primitive.SMALLINT -> TypeDescription.createShort();
            case Primitive.INT -> TypeDescription.createInt();
            case Primitive.BIGINT -> TypeDescription.createLong();
            case Primitive.FLOAT -> TypeDescription.createFloat();
            case Primitive.DOUBLE -> TypeDescription.createDouble();
            case Primitive.STRING -> TypeDescription.createString();
            case Primitive.BINARY -> TypeDescription.createBinary();
            case Primitive.DATE -> TypeDescription.createDate();
            case Primitive.TIMESTAMP -> TypeDescription.createTimestamp();
            case Primitive noted ->
                (noted != Primitive.TIMESTAMP_NTZ && SparkTypes.countsMonths(noted)
                                ? TypeDescription.createInt()
                                : TypeDescription.createLong())
                        .setAttribute(SparkTypes.NOTE, noted.typeName());
            case CodedType coded -> throw new IllegalArgumentException(coded.typeName());
            case DecimalType decimal ->
                TypeDescription.createDecimal().withScale(decimal.scale()).withPrecision(decimal.precision());
            case ArrayType array -> TypeDescription.createList(description(array.element()));
            case MapType map -> TypeDescription.createMap(description(map.key()), description(map.value()));
            case StructType struct -> {
                TypeDescription fields = TypeDescription.createStruct();
                struct.fields().forEach(field -> fields.addField(field.name(), description(field.type())));
                yield fields;
            }
        };
    }

    /** The writer would otherwise take their values for hybrid ones, and move them. */
    private static void markGregorian(ColumnVector vector) {
        switch (vector) {
            case DateColumnVector dates -> dates.setUsingProlepticCalendar(true);
            case TimestampColumnVector times ->
                times.setUsingProlepticCalendar(true).setIsUTC(true);
            case ListColumnVector lists -> markGregorian(lists.child);
            case MapColumnVector maps -> Stream.of(maps.keys, maps.values).forEach(OrcEncoder::markGregorian);
            case StructColumnVector structs -> Stream.of(structs.fields).forEach(OrcEncoder::markGregorian);
            default -> {}
        }
    }

    private static void setFields(ColumnVector[] vectors, int row, StructType struct, @Nullable Object[] values) {
        for (int field = 0; field < vectors.length; field++) {
            set(vectors[field], row, struct.fields().get(field).type(), values[field]);
        }
    }

    private static void set(ColumnVector vector, int row, DataType type, @Nullable Object value) {
        if (value == null) {
            vector.noNulls = false;
            vector.isNull[row] = true;
            return;
        }
        switch (vector) {
            case Decimal64ColumnVector decimals ->
                decimals.vector[row] = ((BigDecimal) value).unscaledValue().longValueExact();
            case LongColumnVector counts ->
                counts.vector[row] = value instanceof Boolean truth
                        ? (truth ? 1 : 0)
                        : Math.multiplyExact((Long) value, SparkTypes.unit(type));
            case BytesColumnVector bytes -> bytes.setRef(row, (byte[]) value, 0, ((byte[]) value).length);
            case DoubleColumnVector fractions -> fractions.vector[row] = (Double) value;
            case DecimalColumnVector decimals -> decimals.set(row, HiveDecimal.create((BigDecimal) value));
            case TimestampColumnVector times -> setTime(times, row, (Long) value);
            case StructColumnVector structs -> setFields(structs.fields, row, (StructType) type, (Object[]) value);
            default -> setItems((MultiValuedColumnVector) vector, row, type, (Object[]) value);
        }
    }

    private static void setTime(TimestampColumnVector times, int row, long micros) {
        if (micros >= FIRST_LOST_MICROSECOND && micros < 0) {
            throw new PintailException(
                    ErrorCode.INVALID_VALUE,
                    "ORC cannot hold a timestamp within the last second of 1969 in UTC. Cast its column to timestamp_ntz");
        }
        times.time[row] = Math.floorDiv(micros, 1000);
        times.nanos[row] = Math.floorMod(micros, 1_000_000) * 1000;
    }

    private static void setItems(MultiValuedColumnVector lists, int row, DataType type, Object[] items) {
        int first = lists.childCount;
        lists.offsets[row] = first;
        lists.lengths[row] = items.length;
        lists.childCount += items.length;
        ColumnVector[] children = lists instanceof MapColumnVector maps
                ? new ColumnVector[] {maps.keys, maps.values}
                : new ColumnVector[] {((ListColumnVector) lists).child};
        for (ColumnVector child : children) {
            if (child.isNull.length < lists.childCount) {
                child.ensureSize(2 * lists.childCount, true);
            }
        }
        for (int item = 0; item < items.length; item++) {
            if (type instanceof MapType map) {
                set(children[0], first + item, map.key(), ((Object[]) items[item])[0]);
                set(children[1], first + item, map.value(), ((Object[]) items[item])[1]);
            } else {
                set(children[0], first + item, ((ArrayType) type).element(), items[item]);
            }
        }
    }
}
