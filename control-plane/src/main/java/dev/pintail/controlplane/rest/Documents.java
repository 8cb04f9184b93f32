package dev.pintail.controlplane.rest;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.json.Json;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the protocol's records mean as JSON. Reading requests and describing them both go by this. */
final class Documents {
    static final String TAG = "kind";

    /** The types whose absence has a plain meaning: false, empty, or the defaults. */
    private static final Set<Class<?>> DEFAULTED = Set.of(boolean.class, List.class, Map.class, JobSettings.class);

    private static final SerializationConfig PROTOCOL =
            Json.configure(new ObjectMapper()).getSerializationConfig();

    private Documents() {}

    static boolean isRequired(RecordComponent component) {
        return !DEFAULTED.contains(component.getType())
                && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** The members of a tagged union, by the value of their tag. */
    static Map<String, Class<?>> members(Class<?> union) {
        Map<String, Class<?>> members = new LinkedHashMap<>();
        PROTOCOL.getAnnotationIntrospector()
                .findSubtypes(PROTOCOL.introspectClassAnnotations(union).getClassInfo())
                .forEach(member -> members.put(member.getName(), member.getType()));
        return members;
    }
}
