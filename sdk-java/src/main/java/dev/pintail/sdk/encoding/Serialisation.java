package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Java's own serialisation, for the classes that have no tagged form. */
final class Serialisation {
    private Serialisation() {}

    /** Stands in a serialised stream for a value that has a tagged form only. */
    static final class Tagged implements Serializable {
        private final byte[] bytes;

        Tagged(Object value) {
            bytes = TagWriter.toBytes(value);
        }

        private @Nullable Object readResolve() {
            return new TagReader(Vocabulary.NONE).parse(bytes, 0, bytes.length);
        }
    }

    static byte[] write(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream output = new Output(bytes)) {
            output.writeObject(value);
        } catch (NotSerializableException e) {
            throw refusal(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new PintailException(
                    ErrorCode.NOT_SERIALISABLE,
                    "A " + value.getClass().getName() + " could not be serialised: " + e,
                    e);
        }
        return bytes.toByteArray();
    }

    static Object read(byte[] bytes) {
        try (ObjectInputStream input = new Input(new ByteArrayInputStream(bytes))) {
            return input.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new PintailException(ErrorCode.NOT_SERIALISABLE, "A serialised value could not be read: " + e, e);
        }
    }

    static Class<?> load(String name) {
        try {
            return find(name);
        } catch (ClassNotFoundException e) {
            throw new PintailException(
                    ErrorCode.NOT_SERIALISABLE,
                    "A value is a " + name + ", which the thread's context class loader does not have",
                    e);
        }
    }

    /** On Java 17, {@code java App.java} does not make the program's loader the context one, so callers' are tried too. */
    static Class<?> find(String name) throws ClassNotFoundException {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException missing) {
            ClassLoader own = Serialisation.class.getClassLoader();
            ClassLoader callers = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                    .walk(frames -> frames.map(
                                    frame -> frame.getDeclaringClass().getClassLoader())
                            .filter(loader -> loader != null && !loader.equals(own))
                            .findFirst())
                    .orElseThrow(() -> missing);
            return Class.forName(name, false, callers);
        }
    }

    static PintailException refusal(String className) {
        return new PintailException(
                ErrorCode.NOT_SERIALISABLE,
                className
                        + " cannot be stored or sent. Make it a record, a bean with a getter and a setter for each field, or"
                        + " Serializable");
    }

    private static final class Output extends ObjectOutputStream {
        Output(OutputStream bytes) throws IOException {
            super(bytes);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object value) {
            boolean taggedOnly =
                    !(value instanceof Serializable) && TaggedClass.of(value.getClass()).tag != Tag.SERIALISED;
            return taggedOnly ? new Tagged(value) : value;
        }
    }

    private static final class Input extends ObjectInputStream {
        Input(InputStream bytes) throws IOException {
            super(bytes);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            try {
                return find(description.getName());
            } catch (ClassNotFoundException e) {
                // Primitive types have names but no loader.
                return super.resolveClass(description);
            }
        }
    }
}
