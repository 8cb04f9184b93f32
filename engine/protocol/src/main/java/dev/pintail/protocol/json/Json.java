package dev.pintail.protocol.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes protocol records. A sealed interface marked with {@link JsonTypeInfo} is tagged with the name of
 * its record, starting in lower case. Any thread can read or write any document, however small its stack.
 */
public final class Json {
    /** How deep a request's objects and arrays may be nested. */
    public static final int MAX_DEPTH = 2000;

    /** What any thread has room for. Only a long expression goes deeper, and is then started again on a {@link DeepStack}. */
    private static final int SHALLOW = 32;

    /** A request gains a few levels from the lists that it left out, and from documents that hold it. */
    private static final JsonFactory DEEP = nestedUpTo(MAX_DEPTH + SHALLOW);

    private static final ObjectMapper MAPPER = configure(new ObjectMapper(nestedUpTo(SHALLOW)));

    private Json() {}

    /** Gives the mapper the protocol's conventions. A list or map that is left out is read as an empty one. */
    public static ObjectMapper configure(ObjectMapper mapper) {
        mapper.configOverride(List.class).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
        mapper.configOverride(Map.class).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
        return mapper.setAnnotationIntrospector(new SealedTypes())
                .registerModule(new com.fasterxml.jackson.datatype.jsr310.JavaTimeModule())
                .setDefaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);
    }

    /** Throws {@code LIMIT_EXCEEDED} if the value is nested too deeply. */
    public static String write(Object value) {
        try {
            return atAnyDepth(factory -> {
                StringWriter text = new StringWriter();
                try (JsonGenerator generator = factory.createGenerator(text)) {
                    MAPPER.writeValue(generator, value);
                }
                return text.toString();
            });
        } catch (IOException e) {
            throw isPastLimit(e) ? tooDeep() : new UncheckedIOException(e);
        }
    }

    public static <T> T read(String json, Class<T> type) {
        try {
            return atAnyDepth(factory -> {
                try (JsonParser parser = factory.createParser(json)) {
                    return MAPPER.readValue(parser, type);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The refusal of a request that is nested deeper than {@link #MAX_DEPTH}. */
    public static PintailException tooDeep() {
        return new PintailException(
                ErrorCode.LIMIT_EXCEEDED,
                "The request is nested over " + MAX_DEPTH + " deep. Build its longest expression in several steps");
    }

    private static <T> T atAnyDepth(Coding<T> coding) throws IOException {
        try {
            return coding.with(MAPPER.getFactory());
        } catch (IOException e) {
            if (!isPastLimit(e)) {
                throw e;
            }
            return DeepStack.call(() -> coding.with(DEEP));
        }
    }

    private static boolean isPastLimit(IOException error) {
        return error instanceof StreamConstraintsException || error.getCause() instanceof StreamConstraintsException;
    }

    private static JsonFactory nestedUpTo(int depth) {
        return JsonFactory.builder()
                .streamReadConstraints(
                        StreamReadConstraints.builder().maxNestingDepth(depth).build())
                .streamWriteConstraints(
                        StreamWriteConstraints.builder().maxNestingDepth(depth).build())
                .build();
    }

    private interface Coding<T> {
        T with(JsonFactory factory) throws IOException;
    }

    private static final class SealedTypes extends JacksonAnnotationIntrospector {
        @Override
        public @Nullable List<NamedType> findSubtypes(Annotated annotated) {
            Class<?> type = annotated.getRawType();
            if (!type.isSealed()) {
                return super.findSubtypes(annotated);
            }
            return Arrays.stream(type.getPermittedSubclasses())
                    .map(subtype -> new NamedType(subtype, tag(subtype)))
                    .toList();
        }

        @Override
        public String findTypeName(AnnotatedClass annotated) {
            return tag(annotated.getRawType());
        }

        private static String tag(Class<?> type) {
            String name = type.getSimpleName();
            return name.isEmpty() ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1);
        }
    }
}
