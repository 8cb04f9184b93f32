package dev.pintail.storage;

import com.google.common.base.Suppliers;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Work on storage that takes only the steps it is allowed. While it stands still it is a process under SIGSTOP, and until
 * it is let go again nobody can tell it from one that has crashed.
 */
public final class Stepped {
    private static final Supplier<S3Client> CLIENT = Suppliers.memoize(S3Clients::create);
    private static final Set<String> READS = Set.of("find", "list", "exists", "open", "changedSince", "flush");

    private final Predicate<String> counted;
    private final Storage storage = new Storage(CLIENT, this::gate);
    private final CompletableFuture<Void> end = new CompletableFuture<>();
    private long allowed;
    private int standing;

    private Stepped(Predicate<String> counted, Consumer<Stepped> work) {
        this.counted = counted;
        Thread.startVirtualThread(() -> run(work));
    }

    /** Stops before every request. */
    public static Stepped byRequest(Consumer<Stepped> work) {
        return new Stepped(_ -> true, work);
    }

    /** Stops before every request that changes something. */
    public static Stepped byChange(Consumer<Stepped> work) {
        return new Stepped(request -> !READS.contains(request), work);
    }

    public Storage storage() {
        return storage;
    }

    /** For the work to call, as a step that is no request. */
    public synchronized void step(Runnable action) {
        awaitLeave();
        action.run();
    }

    /** Lets it take some steps, and says whether it has more. */
    public synchronized boolean advance(long steps) {
        allowed += steps;
        notifyAll();
        while (!end.isDone() && (allowed > 0 || standing == 0)) {
            awaitNews();
        }
        return !end.isDone();
    }

    /** Lets it run to its end, and throws what it threw. */
    public void finish() {
        advance(Integer.MAX_VALUE);
        end.join();
    }

    private void run(Consumer<Stepped> work) {
        try {
            work.accept(this);
            end.complete(null);
        } catch (RuntimeException | AssertionError e) {
            end.completeExceptionally(e);
        }
        synchronized (this) {
            notifyAll();
        }
    }

    private Store gate(Store store) {
        return (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (_, method, arguments) -> {
                    synchronized (this) {
                        if (counted.test(method.getName())) {
                            awaitLeave();
                        }
                        try {
                            return method.invoke(store, arguments);
                        } catch (InvocationTargetException e) {
                            throw e.getCause();
                        }
                    }
                });
    }

    private void awaitLeave() {
        standing++;
        notifyAll();
        try {
            while (allowed == 0) {
                awaitNews();
            }
            allowed--;
        } finally {
            standing--;
            notifyAll();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers have the loops.
    private void awaitNews() {
        try {
            wait();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
