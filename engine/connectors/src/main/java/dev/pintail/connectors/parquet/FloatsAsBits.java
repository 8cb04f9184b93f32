package dev.pintail.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.pintail.connectors.format.SinkFormat;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes Parquet with dictionaries though it has floating-point columns, of whose two zeros the kernel's dictionaries
 * would keep one. The kernel is given each value's bits as an integer, which is stored as the same bytes, and the
 * footer is then made to state the true type.
 */
public record FloatsAsBits(ParquetSink plain) implements SinkFormat {
    private static final Map<DataType, DataType> BITS =
            Map.of(Primitive.FLOAT, Primitive.INT, Primitive.DOUBLE, Primitive.BIGINT);

    @Override
    public boolean holds(DataType type) {
        return plain.holds(type);
    }

    @Override
    public String select(List<Field> schema, IntFunction<String> value) {
        return plain.select(asStored(schema), column -> {
            DataType type = schema.get(column).type();
            return BITS.containsKey(type)
                    ? KernelSql.cast("CAST(" + KernelSql.cast(value.apply(column), type) + " AS BIT)", stored(type))
                    : value.apply(column);
        });
    }

    @Override
    public String copyOptions(List<Field> schema) {
        return plain.copyOptions(asStored(schema));
    }

    @Override
    public String extension() {
        return plain.extension();
    }

    @Override
    public void finish(Path file, List<Field> schema) {
        if (asStored(schema).equals(schema)) {
            return;
        }
        try (FileChannel content = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            long end = content.size() - Footer.TAIL;
            InputStream bytes = Channels.newInputStream(content.position(end));
            long start = end
                    - ByteBuffer.wrap(bytes.readNBytes(Integer.BYTES))
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .getInt();
            content.position(start);
            FileMetaData footer = Util.readFileMetaData(new BufferedInputStream(bytes));
            restore(footer, schema, new Location.Local(file));
            Channels.newOutputStream(content.truncate(start)).write(Footer.ending(footer));
        } catch (IOException e) {
            throw IoFailures.of(new Location.Local(file), e);
        }
    }

    private static void restore(FileMetaData footer, List<Field> schema, Location file) {
        List<ParquetColumn> columns = new ParquetSchema(file, requireNonNull(footer.getSchema())).columns();
        for (int position = 0; position < schema.size(); position++) {
            DataType type = schema.get(position).type();
            if (BITS.containsKey(type)) {
                Type physical = type == Primitive.FLOAT ? Type.FLOAT : Type.DOUBLE;
                SchemaElement element = columns.get(position).element().setType(physical);
                element.unsetConverted_type();
                element.unsetLogicalType();
                for (RowGroup group : requireNonNull(footer.getRow_groups())) {
                    restore(
                            requireNonNull(columns.get(position)
                                    .chunks(group)
                                    .getFirst()
                                    .getMeta_data()),
                            physical);
                }
            }
        }
    }

    /**
     * Bits are in the order of their values only from zero to infinity. A bloom filter would tell the zeros apart, and so
     * does Spark when it skips a chunk by its dictionary, which it does not if the encoding of that page is listed too.
     */
    private static void restore(ColumnMetaData chunk, Type physical) {
        chunk.setType(physical);
        if (!requireNonNull(chunk.getEncodings()).contains(Encoding.PLAIN)) {
            chunk.addToEncodings(Encoding.PLAIN);
        }
        chunk.unsetBloom_filter_offset();
        chunk.unsetBloom_filter_length();
        Statistics found = chunk.getStatistics();
        if (found != null && !(isOrdered(found.getMin_value()) && isOrdered(found.getMax_value()))) {
            chunk.setStatistics(new Statistics().setNull_count(found.getNull_count()));
        }
    }

    private static boolean isOrdered(byte @Nullable [] bound) {
        if (bound == null) {
            return false;
        }
        ByteBuffer bits = ByteBuffer.wrap(bound).order(ByteOrder.LITTLE_ENDIAN);
        double value = bound.length == Float.BYTES ? bits.getFloat() : bits.getDouble();
        return !Double.isNaN(value) && Double.compare(value, 0) >= 0;
    }

    private static List<Field> asStored(List<Field> schema) {
        return schema.stream()
                .map(column -> new Field(column.name(), stored(column.type())))
                .toList();
    }

    private static DataType stored(DataType type) {
        return BITS.getOrDefault(type, type);
    }
}
