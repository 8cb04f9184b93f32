package dev.pintail.sdk.steps;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.encoding.Row;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of a {@code GROUP BY}, equal as SQL has them: bytes by their contents, and zero whatever its sign. */
final class GroupKey implements Serializable {
    private final Row values;
    private final transient @Nullable Object identity;

    private GroupKey(Row values) {
        this.values = values;
        this.identity = identity(values);
    }

    /** Keys of these types. */
    static Encoder<GroupKey> encoder(List<DataType> types) {
        List<Field> columns = IntStream.range(0, types.size())
                .mapToObj(i -> new Field("key" + i, types.get(i)))
                .toList();
        return new ConvertedEncoder<>(Encoders.rows(columns), GroupKey::new, key -> key.values);
    }

    /** The key of an aggregate over all rows. */
    static GroupKey none() {
        return new GroupKey(Row.of());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GroupKey key && Objects.equals(identity, key.identity);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(identity);
    }

    /** A key is serialised only to be measured, and its values are what fill memory. */
    private Object writeReplace() {
        return values;
    }

    private static @Nullable Object identity(@Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            return ((Number) value).doubleValue() + 0.0;
        }
        if (value instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        }
        List<?> parts = value instanceof Row row ? row.toList() : value instanceof List<?> list ? list : null;
        if (parts == null) {
            return value;
        }
        List<@Nullable Object> identities = new ArrayList<>(parts.size());
        parts.forEach(part -> identities.add(identity(part)));
        return identities;
    }
}
