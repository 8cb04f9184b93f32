package dev.pintail.controlplane.rest;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.exc.StreamReadException;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Reads a job's request, which may be written by hand, and says what is wrong with it in the document's own terms. */
final class RequestReader {
    private static final ObjectMapper MAPPER = strictMapper();

    private RequestReader() {}

    static JobRequest read(byte[] body) {
        try (JsonParser parser = MAPPER.createParser(body)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw Refusal.badRequest("The request must be a JSON object");
            }
            JobRequest request = MAPPER.readValue(parser, JobRequest.class);
            if (parser.nextToken() != null) {
                throw Refusal.badRequest("The request has more after its JSON object");
            }
            return request;
        } catch (IOException e) {
            throw explain(e);
        }
    }

    private static ObjectMapper strictMapper() {
        ObjectMapper mapper = Json.configure(new ObjectMapper())
                .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
        AnnotationIntrospector protocol = mapper.getDeserializationConfig().getAnnotationIntrospector();
        return mapper.setAnnotationIntrospector(AnnotationIntrospector.pair(new NoNulls(), protocol));
    }

    private static Refusal explain(IOException error) {
        Throwable root = error;
        while (root.getCause() != null && !(root instanceof PintailException)) {
            root = root.getCause();
        }
        return switch (root) {
            case PintailException known -> new Refusal(400, known.failure());
            case StreamConstraintsException _ ->
                new Refusal(
                        400,
                        ErrorCode.LIMIT_EXCEEDED,
                        "The request is nested over " + StreamReadConstraints.DEFAULT_MAX_DEPTH
                                + " deep, or has a name or a number of absurd length");
            case InputCoercionException _ -> Refusal.badRequest(place(error) + " is out of range");
            case StreamReadException syntax -> Refusal.badRequest(syntaxError(syntax));
            default -> Refusal.badRequest(place(error) + " " + complaint(error));
        };
    }

    private static String syntaxError(StreamReadException error) {
        JsonLocation location = error.getLocation();
        // What follows the first clause is advice on Jackson's settings.
        String cause = error.getOriginalMessage().split(": |\\(for ", 2)[0].strip();
        return "The request is not valid JSON at line %d, column %d: %s"
                .formatted(location.getLineNr(), location.getColumnNr(), cause);
    }

    private static String complaint(IOException error) {
        return switch (error) {
            case InvalidNullException _ -> "is missing or null";
            case UnrecognizedPropertyException unknown ->
                "is not a known field. The fields are " + list(unknown.getKnownPropertyIds());
            case InvalidTypeIdException union ->
                "must be an object whose '" + Documents.TAG + "' is one of "
                        + list(Documents.members(union.getBaseType().getRawClass())
                                .keySet());
            case MismatchedInputException mismatch
            when mismatch.getTargetType() != null -> "must be " + describe(mismatch.getTargetType());
            default -> "is not valid";
        };
    }

    private static String describe(Class<?> type) {
        if (type.isEnum()) {
            return "one of " + list(List.of(type.getEnumConstants()));
        }
        if (Collection.class.isAssignableFrom(type)) {
            return "an array";
        }
        return Schemas.scalar(type).map(Schemas.Scalar::description).orElse("an object");
    }

    private static String place(IOException error) {
        if (!(error instanceof JsonMappingException mapping)
                || mapping.getPath().isEmpty()) {
            return "The request";
        }
        String path = mapping.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(Collectors.joining());
        return "'" + path.substring(1) + "'";
    }

    private static String list(Collection<?> names) {
        return names.stream().map(Object::toString).sorted().collect(Collectors.joining(", "));
    }

    /** Refuses a required field that is null or absent, and any null within a list or a map. */
    private static final class NoNulls extends NopAnnotationIntrospector {
        @Override
        public JsonSetter.Value findSetterInfo(Annotated member) {
            if (member instanceof AnnotatedParameter parameter
                    && parameter.getDeclaringClass().isRecord()) {
                boolean required =
                        Documents.isRequired(parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()]);
                return JsonSetter.Value.construct(required ? Nulls.FAIL : Nulls.DEFAULT, Nulls.FAIL);
            }
            return JsonSetter.Value.empty();
        }
    }
}
