package dev.pintail.executor.feed;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowArrayStream;
import org.jspecify.annotations.Nullable;

/** The C function pointers of every exported stream and array, and the Java objects that they stand for. */
final class Callbacks {
    private static final Map<Long, Object> OWNERS = new ConcurrentHashMap<>();
    private static final AtomicLong KEYS = new AtomicLong();
    private static final FunctionDescriptor FILLS =
            FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG);
    private static final FunctionDescriptor RELEASES = FunctionDescriptor.ofVoid(ValueLayout.JAVA_LONG);

    static final long GET_SCHEMA = pointerTo("getSchema", FILLS);
    static final long GET_NEXT = pointerTo("getNext", FILLS);
    static final long GET_LAST_ERROR =
            pointerTo("getLastError", FunctionDescriptor.of(ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG));
    static final long RELEASE_STREAM = pointerTo("releaseStream", RELEASES);
    static final long RELEASE_ARRAY = pointerTo("releaseArray", RELEASES);

    private static final MemorySegment ERROR_TEXT = Arena.global().allocateFrom("An input could not be read");
    private static final int OK = 0;
    private static final int EIO = 5;

    private Callbacks() {}

    /** Keeps an object until it is removed, and returns the {@code private_data} that names it. */
    static long register(Object owner) {
        long key = KEYS.incrementAndGet();
        OWNERS.put(key, owner);
        return key;
    }

    static @Nullable Object remove(long key) {
        return OWNERS.remove(key);
    }

    static int getSchema(long stream, long schema) {
        return call(stream, feed -> feed.exportSchema(schema));
    }

    static int getNext(long stream, long array) {
        return call(stream, feed -> feed.exportNext(array));
    }

    /** The kernel's driver asks even after a call that succeeded, and takes any text as a failure. */
    static long getLastError(long stream) {
        return feed(stream).filter(feed -> feed.failure().isEmpty()).isPresent() ? 0 : ERROR_TEXT.address();
    }

    static void releaseStream(long stream) {
        ArrowArrayStream.wrap(stream).markReleased();
    }

    static void releaseArray(long address) {
        ArrowArray array = ArrowArray.wrap(address);
        long key = array.snapshot().private_data;
        array.markReleased();
        if (remove(key) instanceof ExportedBatch batch) {
            batch.close();
        }
    }

    private static Optional<ArrowFeed> feed(long stream) {
        return Optional.ofNullable(
                (ArrowFeed) OWNERS.get(ArrowArrayStream.wrap(stream).snapshot().private_data));
    }

    private static int call(long stream, Consumer<ArrowFeed> action) {
        Optional<ArrowFeed> feed = feed(stream);
        try {
            action.accept(feed.orElseThrow());
            return OK;
        } catch (RuntimeException | Error e) {
            // Anything thrown into native code would end the process.
            feed.ifPresent(failed -> failed.fail(e));
            return EIO;
        }
    }

    @SuppressWarnings("restricted") // The C stream interface is made of function pointers.
    private static long pointerTo(String method, FunctionDescriptor signature) {
        try {
            MethodHandle target = MethodHandles.lookup().findStatic(Callbacks.class, method, signature.toMethodType());
            return Linker.nativeLinker()
                    .upcallStub(target, signature, Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(method, e);
        }
    }
}
