package dev.pintail.executor;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;

/**
 * Takes SIGTERM over from the JVM. A shutdown hook would not do, since it cannot tell that signal from SIGINT, and the
 * process is by then bound to end.
 */
final class Termination {
    private Termination() {}

    /** From now on SIGTERM runs the action, on a thread of its own, and does not end the process. */
    static void handle(Runnable action) {
        // The JDK exports these for want of a replacement, but naming them is a warning that cannot be suppressed.
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .unreflect(Runnable.class.getMethod("run"))
                    .bindTo(action);
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance("TERM"),
                            MethodHandleProxies.asInterfaceInstance(
                                    handler, MethodHandles.dropArguments(run, 0, signal)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("SIGTERM cannot be handled", e);
        }
    }
}
