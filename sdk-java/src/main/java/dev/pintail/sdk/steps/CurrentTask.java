package dev.pintail.sdk.steps;

import dev.pintail.sdk.runtime.StepContext;
import org.jspecify.annotations.Nullable;

/** How a captured broadcast value or accumulator finds the task that is using it. */
public final class CurrentTask {
    private static final ThreadLocal<@Nullable StepContext> CONTEXT = new ThreadLocal<>();

    private CurrentTask() {}

    /**
     * The context of the step that this thread is running.
     *
     * @param subject what needs it, to start the message if there is none
     */
    public static StepContext context(String subject) {
        StepContext context = CONTEXT.get();
        if (context == null) {
            throw new IllegalStateException(subject + " can be used only on the thread that called the function");
        }
        return context;
    }

    static void run(StepContext context, Runnable step) {
        CONTEXT.set(context);
        try {
            step.run();
        } finally {
            CONTEXT.remove();
        }
    }
}
