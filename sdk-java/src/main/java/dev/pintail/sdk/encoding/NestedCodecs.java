package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.MapType;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The codecs of values that hold any number of others. */
final class NestedCodecs {
    private NestedCodecs() {}

    static Codec collection(Codec element, IntFunction<Collection<@Nullable Object>> ofSize) {
        Codec.Reader reader = (in, row) -> {
            VectorReader elements = in.children().get(0);
            int end = in.end(row);
            Collection<@Nullable Object> values = ofSize.apply(end - in.start(row));
            for (int i = in.start(row); i < end; i++) {
                values.add(element.read(elements, i));
            }
            return values;
        };
        Codec.Writer writer = (out, values) -> {
            VectorBuilder elements = out.children().get(0);
            for (Object value : (Iterable<?>) values) {
                element.write(elements, value);
            }
            out.endNested();
        };
        return new Codec(new ArrayType(element.type()), reader, writer);
    }

    static Codec array(Codec element, Class<?> elementClass) {
        Codec.Reader reader = (in, row) -> {
            VectorReader elements = in.children().get(0);
            int start = in.start(row);
            int length = in.end(row) - start;
            Object array = Array.newInstance(elementClass, length);
            for (int i = 0; i < length; i++) {
                if (elementClass.isPrimitive() && elements.isNull(start + i)) {
                    throw nullPrimitive("An element of an array", elementClass);
                }
                if (array instanceof double[] doubles) {
                    doubles[i] = elements.doubleAt(start + i);
                } else {
                    Array.set(array, i, element.read(elements, start + i));
                }
            }
            return array;
        };
        Codec.Writer writer = (out, array) -> {
            VectorBuilder elements = out.children().get(0);
            for (int i = 0; i < Array.getLength(array); i++) {
                if (array instanceof double[] doubles) {
                    elements.addDouble(doubles[i]);
                } else {
                    element.write(elements, Array.get(array, i));
                }
            }
            out.endNested();
        };
        return new Codec(new ArrayType(element.type()), reader, writer);
    }

    static Codec map(Codec key, Codec value) {
        Codec.Reader reader = (in, row) -> {
            List<VectorReader> entry = in.children().get(0).children();
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (int i = in.start(row); i < in.end(row); i++) {
                map.put(key.read(entry.get(0), i), value.read(entry.get(1), i));
            }
            return map;
        };
        Codec.Writer writer = (out, map) -> {
            VectorBuilder entries = out.children().get(0);
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) map).entrySet()) {
                if (entry.getKey() == null || entry.getKey().equals(key.absent())) {
                    throw new PintailException(ErrorCode.INVALID_VALUE, "A map in a column cannot have a null key");
                }
                key.write(entries.children().get(0), entry.getKey());
                value.write(entries.children().get(1), entry.getValue());
                entries.endNested();
            }
            out.endNested();
        };
        return new Codec(new MapType(key.type(), value.type()), reader, writer);
    }

    static Codec optional(Codec present) {
        return new Codec(
                present.type(),
                (in, row) -> Optional.ofNullable(present.read(in, row)),
                (out, value) -> present.write(out, ((Optional<?>) value).orElse(null)),
                Optional.empty());
    }

    static PintailException nullPrimitive(String what, Class<?> type) {
        return new PintailException(
                ErrorCode.INVALID_VALUE,
                "%s is null, which the primitive type %s cannot hold. Declare it with a boxed type, or fill or drop the nulls first"
                        .formatted(what, type));
    }
}
