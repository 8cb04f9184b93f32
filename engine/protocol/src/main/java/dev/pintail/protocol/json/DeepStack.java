package dev.pintail.protocol.json;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Runs Jackson on a document that may be deeply nested. Jackson recurses, with frames of up to some kilobytes for each
 * level as the compiler's state has it, so neither a virtual thread nor a user's own can be trusted to have the room.
 */
public final class DeepStack {
    /** Only the part that is used takes memory. */
    private static final long STACK_BYTES = 64 << 20;

    /** Starting a thread costs more than reading a small request. */
    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(null, work, "pintail-json", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    private DeepStack() {}

    /** Does the work on a thread with a large stack, and returns or throws what it does. An interrupt is kept for later. */
    public static <T> T call(Work<T> work) throws IOException {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        THREADS.execute(() -> complete(outcome, work));
        try {
            return outcome.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    private static <T> void complete(CompletableFuture<T> outcome, Work<T> work) {
        try {
            outcome.complete(work.run());
        } catch (IOException | RuntimeException | Error thrown) {
            outcome.completeExceptionally(thrown);
        }
    }

    /** Reading or writing that waits for nothing. */
    public interface Work<T> {
        T run() throws IOException;
    }
}
