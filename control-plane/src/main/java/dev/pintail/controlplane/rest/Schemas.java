package dev.pintail.controlplane.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JSON Schemas, derived from the records themselves so that they cannot drift apart. */
final class Schemas {
    private static final Scalar INT = new Scalar("integer", "int32", "a whole number");
    private static final Scalar BOOLEAN = new Scalar("boolean", null, "true or false");
    private static final Scalar LONG = new Scalar("integer", "int64", "a whole number");
    private static final Map<Class<?>, Scalar> SCALARS = Map.ofEntries(
            Map.entry(int.class, INT),
            Map.entry(Integer.class, INT),
            Map.entry(boolean.class, BOOLEAN),
            Map.entry(Boolean.class, BOOLEAN),
            Map.entry(long.class, LONG),
            Map.entry(Long.class, LONG),
            Map.entry(double.class, new Scalar("number", "double", "a number")),
            Map.entry(String.class, new Scalar("string", null, "a string")),
            Map.entry(LocalDate.class, new Scalar("string", "date", "a day in UTC")),
            Map.entry(Instant.class, new Scalar("string", "date-time", "a time in UTC")),
            Map.entry(Duration.class, new Scalar("string", null, "an ISO 8601 duration, such as PT1M30.5S")),
            Map.entry(DataSize.class, new Scalar("integer", "int64", "a number of bytes")),
            Map.entry(SecretName.class, new Scalar("string", null, "a secret's name")),
            Map.entry(DataType.class, new Scalar("string", null, "a Spark type name, such as decimal(15,2)")),
            Map.entry(Artifact.class, new Scalar("string", null, "an artifact's SHA-256, in lower-case hex")));

    private final ObjectNode named = object();

    private Schemas() {}

    /** The schemas of these types and of all that they hold, by name. */
    static ObjectNode of(List<Class<?>> types) {
        Schemas schemas = new Schemas();
        types.forEach(schemas::schema);
        return schemas.named;
    }

    static Optional<Scalar> scalar(Class<?> type) {
        return Optional.ofNullable(SCALARS.get(type));
    }

    private ObjectNode schema(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return generic.getRawType().equals(Map.class)
                    ? object().put("type", "object").set("additionalProperties", schema(arguments[1]))
                    : object().put("type", "array").set("items", schema(arguments[0]));
        }
        if (type.equals(Object.class)) {
            return object();
        }
        Class<?> plain = (Class<?>) type;
        return scalar(plain).map(Scalar::schema).orElseGet(() -> object().put("$ref", define(plain)));
    }

    /** Adds a type's schema unless it is there or under way, and returns the reference to it. */
    private String define(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        String name = (outer == null ? "" : outer.getSimpleName()) + type.getSimpleName();
        if (!named.has(name)) {
            ObjectNode schema = named.putObject(name);
            if (type.isEnum()) {
                ArrayNode values = schema.put("type", "string").putArray("enum");
                Stream.of(type.getEnumConstants()).forEach(constant -> values.add(constant.toString()));
            } else if (type.isRecord()) {
                defineRecord(type, schema);
            } else {
                defineUnion(type, schema);
            }
        }
        return "#/components/schemas/" + name;
    }

    private void defineRecord(Class<?> type, ObjectNode schema) {
        ObjectNode properties =
                schema.put("type", "object").put("additionalProperties", false).putObject("properties");
        ArrayNode required = schema.putArray("required");
        for (Class<?> union : type.getInterfaces()) {
            Documents.members(union).forEach((tag, member) -> {
                if (member.equals(type)) {
                    properties.putObject(Documents.TAG).put("type", "string").put("const", tag);
                    required.add(Documents.TAG);
                }
            });
        }
        for (RecordComponent component : type.getRecordComponents()) {
            properties.set(component.getName(), schema(component.getGenericType()));
            if (Documents.isRequired(component)) {
                required.add(component.getName());
            }
        }
    }

    private void defineUnion(Class<?> type, ObjectNode schema) {
        ArrayNode choices = schema.putArray("oneOf");
        ObjectNode mapping = schema.putObject("discriminator")
                .put("propertyName", Documents.TAG)
                .putObject("mapping");
        Documents.members(type).forEach((tag, member) -> {
            choices.add(schema(member));
            mapping.put(tag, define(member));
        });
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** A type that is one JSON value, with the words that complete "it must be". */
    record Scalar(String type, @Nullable String format, String description) {
        ObjectNode schema() {
            ObjectNode schema = object().put("type", type).put("description", description);
            return format == null ? schema : schema.put("format", format);
        }
    }
}
