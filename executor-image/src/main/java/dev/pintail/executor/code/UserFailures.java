package dev.pintail.executor.code;

import com.google.common.base.Throwables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.util.Arrays;

/** Puts whatever users' code throws in the user's terms. */
public final class UserFailures {
    /** The failure of a task that was refused an object. */
    public static final Failure HEAP_EXHAUSTED = new Failure(
            ErrorCode.OUT_OF_MEMORY,
            "Java code filled its executor's heap of "
                    + new DataSize(Runtime.getRuntime().maxMemory())
                    + ". Hold fewer objects at once, or give the executors more memory");

    private UserFailures() {}

    /** A failure that is described already stays as it is. */
    public static Failure of(Throwable thrown) {
        if (isOutOfMemory(thrown)) {
            return new Failure(
                    HEAP_EXHAUSTED.code(),
                    HEAP_EXHAUSTED.message(),
                    Failure.of(thrown).origin());
        }
        return switch (thrown) {
            case PintailException known -> known.failure();
            case UnsupportedClassVersionError error ->
                failed("A class was compiled for another Java than the executor's. Compile it with --release "
                        + Runtime.version().feature() + ". " + error.getMessage());
            case StackOverflowError _ -> failed("Java code overflowed its stack" + place(thrown));
            case ExceptionInInitializerError error
            when error.getCause() != null ->
                failed("A class could not be initialised: " + error.getCause() + place(error.getCause()));
            case NoClassDefFoundError error
            when error.getCause() instanceof ClassNotFoundException missing -> unreadable(missing);
            default -> failed("Java code threw " + thrown + place(thrown));
        };
    }

    public static boolean isOutOfMemory(Throwable thrown) {
        return thrown instanceof OutOfMemoryError
                || Throwables.getCausalChain(thrown).stream().anyMatch(OutOfMemoryError.class::isInstance);
    }

    /** Whether classes may be left unusable: half initialised, or with the heap full of what their fields hold. */
    public static boolean spoilsClasses(Throwable thrown) {
        return Throwables.getCausalChain(thrown).stream()
                .anyMatch(cause -> cause instanceof LinkageError || cause instanceof VirtualMachineError);
    }

    static Failure unreadable(Exception cause) {
        return cause instanceof ClassNotFoundException
                ? failed("The class " + cause.getMessage() + " is not among the code that was sent with the job")
                : failed("An object that the job's code captured cannot be deserialised: " + cause);
    }

    /** The trace is that of a call to exit. */
    static Failure exited(Throwable trace) {
        return failed("Java code called System.exit" + place(trace) + ". A task cannot end its executor");
    }

    private static Failure failed(String message) {
        return new Failure(ErrorCode.USER_CODE_FAILED, message);
    }

    /** The innermost call that is not the JDK's. */
    private static String place(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame -> frame.getModuleName() == null)
                .map(frame -> " at " + frame)
                .findFirst()
                .orElse("");
    }
}
