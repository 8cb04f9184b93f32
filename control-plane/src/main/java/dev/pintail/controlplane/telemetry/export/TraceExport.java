package dev.pintail.controlplane.telemetry.export;

import dev.pintail.protocol.trace.Trace;
import dev.pintail.protocol.trace.TraceStart;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Sends traces on a thread of its own, so that no job waits for the collector. A trace that cannot be sent is dropped
 * whole, which leaves no span without its parent.
 */
public final class TraceExport {
    static final int MOST_WAITING = 1000;

    private static final Logger LOG = Logger.getLogger(TraceExport.class);

    private static final List<Duration> RETRY_PAUSES =
            List.of(Duration.ofSeconds(1), Duration.ofSeconds(4), Duration.ofSeconds(10));

    private final OtlpSettings settings;
    private final Consumer<Outcome> outcomes;
    private final ExecutorService sender = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_WAITING),
            Thread.ofPlatform().name("trace-export").daemon().factory());
    private final CountDownLatch closing = new CountDownLatch(1);

    // Only the sender's thread uses these two.
    private @Nullable Collector collector;
    private boolean failing;

    /** What became of a job's trace. */
    public enum Outcome {
        SENT,
        UNSAMPLED,
        DROPPED
    }

    /** Starts to load the exporter, and returns. Wrong settings are logged, and then every trace is dropped. */
    public TraceExport(OtlpSettings settings, Consumer<Outcome> outcomes) {
        this.settings = settings;
        this.outcomes = outcomes;
        sender.execute(this::configure);
    }

    /** Does not block. The trace is asked for later, and only if it is sampled. */
    public void export(TraceStart start, Supplier<Trace> trace) {
        try {
            sender.execute(() -> outcomes.accept(deliver(start, trace)));
        } catch (RejectedExecutionException full) {
            outcomes.accept(Outcome.DROPPED);
        }
    }

    /** Takes no more traces, gives those that wait one try each, and returns within the limit. */
    public void flush(Duration limit) throws InterruptedException {
        closing.countDown();
        sender.shutdown();
        if (!sender.awaitTermination(limit.toMillis(), TimeUnit.MILLISECONDS)) {
            int waiting = sender.shutdownNow().size();
            LOG.warnf("The collector did not take the last %d traces in time", waiting + 1);
        }
    }

    private void configure() {
        try {
            collector = new Collector(settings);
        } catch (RuntimeException e) {
            LOG.warnf("No trace will be exported, because of the OTEL_ variables: %s", settings.explain(e));
        }
    }

    private Outcome deliver(TraceStart start, Supplier<Trace> trace) {
        if (collector == null) {
            return Outcome.DROPPED;
        }
        if (!collector.samples(start)) {
            return Outcome.UNSAMPLED;
        }
        try {
            send(collector, start, trace.get());
            failing = false;
            return Outcome.SENT;
        } catch (IOException | RuntimeException e) {
            LOG.logf(
                    failing ? Logger.Level.DEBUG : Logger.Level.WARN,
                    "trace=%s Cannot export traces: %s",
                    start.id(),
                    settings.explain(e));
            failing = true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Outcome.DROPPED;
    }

    /** The exporter's own retries are off, since they would hold up an embedded service's exit. */
    private void send(Collector target, TraceStart start, Trace trace) throws IOException, InterruptedException {
        for (Iterator<Duration> pauses = RETRY_PAUSES.iterator(); ; ) {
            try {
                target.send(start, trace);
                return;
            } catch (IOException e) {
                if (failing || !pauses.hasNext() || closing.await(pauses.next().toMillis(), TimeUnit.MILLISECONDS)) {
                    throw e;
                }
            }
        }
    }
}
