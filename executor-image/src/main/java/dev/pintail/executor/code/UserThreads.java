package dev.pintail.executor.code;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.type.DataSize;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Runs users' code on threads that belong to an {@link Owner}, as do the threads that they start. What such a thread
 * prints goes to its owner, and it cannot end the process.
 */
public final class UserThreads {
    /** Room for the recursion that works in a program's main thread. Only what is used becomes resident. */
    private static final DataSize STACK = DataSize.ofMebibytes(64);

    private static final InheritableThreadLocal<@Nullable Owner> OWNER = new InheritableThreadLocal<>();

    /** The JDK logs each call to exit here before it acts. A logger keeps its settings only while it is referred to. */
    private static final Logger EXITS = Logger.getLogger(Runtime.class.getName());

    static {
        System.setOut(routed(System.out));
        System.setErr(routed(System.err));
        EXITS.setUseParentHandlers(false);
        EXITS.setLevel(Level.FINE);
        EXITS.addHandler(new ExitTrap());
    }

    private UserThreads() {}

    /** Whom a thread works for. */
    public interface Owner {
        Printout printout();

        /** Called on a thread that has tried to end the process, and that will never run again. */
        void exited(Failure failure);
    }

    /** Whether this thread is a user's. */
    public static boolean isCurrent() {
        return OWNER.get() != null;
    }

    /** Starts a thread whose context class loader is the user's. Whatever escapes from the work is the executor's own trouble. */
    public static Thread start(Owner owner, ClassLoader loader, Runnable work) {
        return Thread.ofPlatform()
                .name("step")
                .daemon()
                .stackSize(STACK.bytes())
                .start(() -> {
                    OWNER.set(owner);
                    Thread.currentThread().setContextClassLoader(loader);
                    try {
                        work.run();
                    } finally {
                        OWNER.set(null);
                    }
                });
    }

    /**
     * Does the executor's own work on a user's thread. Our libraries look classes up by the context class loader, and
     * start threads that would inherit it.
     */
    public static <T extends @Nullable Object> T outside(Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader loader = thread.getContextClassLoader();
        Owner owner = OWNER.get();
        thread.setContextClassLoader(UserThreads.class.getClassLoader());
        OWNER.remove();
        try {
            return work.get();
        } finally {
            OWNER.set(owner);
            thread.setContextClassLoader(loader);
        }
    }

    private static PrintStream routed(PrintStream own) {
        OutputStream router = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                Owner owner = OWNER.get();
                if (owner == null) {
                    own.write(bytes, offset, length);
                    own.flush();
                } else {
                    owner.printout().write(bytes, offset, length);
                }
            }
        };
        return new PrintStream(router, false, StandardCharsets.UTF_8) {
            // Other tasks print here too.
            @Override
            public void close() {}
        };
    }

    private static final class ExitTrap extends Handler {
        @Override
        public void publish(LogRecord exit) {
            Owner owner = OWNER.get();
            if (owner == null) {
                return;
            }
            owner.exited(UserFailures.exited(exit.getThrown()));
            // The JDK would ignore an exception and go on to exit. To its caller, exit never returns anyway.
            while (true) {
                Thread.interrupted();
                LockSupport.park();
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
