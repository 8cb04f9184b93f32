package dev.pintail.sdk.encoding;

import dev.pintail.sdk.batch.Batch;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The classes that tagged values are expected to hold. A value names one of these by its position, and any
 * other class in full. So a wrong guess costs only space, but a reader needs the vocabulary that the writer had.
 */
record Vocabulary(List<String> names) implements Serializable {
    static final Vocabulary NONE = new Vocabulary(List.of());

    /** Comes before a position. No name starts with it, since {@link OrderedOutput} never writes it in a string. */
    static final int MARK = 0xFF;

    private static final int MOST_NAMES = 256;

    private static final String SDK = "dev.pintail.sdk.";
    private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;]+);");

    /** The classes that some functions and encoders take, give or hold, with those of their records' components. */
    static Vocabulary of(List<? extends Serializable> functions) {
        try (Listener listener = new Listener()) {
            for (Serializable function : functions) {
                listener.writeObject(function);
            }
            return new Vocabulary(listener.names.stream().limit(MOST_NAMES).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Serialising is the one way to a lambda's signature. It goes no further than the SDK's own objects and lambdas. */
    private static final class Listener extends ObjectOutputStream {
        private final Set<String> names = new LinkedHashSet<>();

        Listener() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            if (object instanceof Vocabulary earlier) {
                names.addAll(earlier.names);
                return null;
            }
            if (object instanceof JavaType type) {
                add(type);
                return null;
            }
            if (object instanceof SerializedLambda lambda) {
                CLASS_IN_DESCRIPTOR
                        .matcher(lambda.getInstantiatedMethodType())
                        .results()
                        .forEach(match -> add(match.group(1).replace('/', '.')));
                return lambda;
            }
            return object.getClass() == Object[].class
                            || object.getClass().getName().startsWith(SDK)
                    ? object
                    : null;
        }

        private void add(String name) {
            try {
                add(JavaType.of(Serialisation.find(name), Map.of()));
            } catch (ClassNotFoundException e) {
                // Its values still get a code, and those of its components do without.
                names.add(name);
            }
        }

        private void add(JavaType type) {
            Class<?> raw = type.raw();
            boolean named = !raw.isPrimitive()
                    && !raw.isInterface()
                    && raw != Batch.class
                    && !raw.getName().startsWith("java.");
            if (named && names.add(raw.getName()) && raw.isRecord()) {
                for (RecordComponent component : raw.getRecordComponents()) {
                    add(JavaType.of(component.getGenericType(), Map.of()));
                }
            }
            type.arguments().forEach(this::add);
        }
    }
}
