package dev.pintail.shuffle;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ToExecutor.Upstream;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.shuffle.format.BatchSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * One input of a task: batches with the columns of {@link ArrowSchemas#shuffled}. It fails with
 * {@link ErrorCode#SHUFFLE_LOST} unless each executor or spooled object gives exactly the rows that were promised.
 */
public final class ShuffleReader implements BatchSource {
    /** The leg being read and those that fetch ahead of it. */
    private static final int OPEN_LEGS = 3;

    private final Iterator<Leg> unopened;
    private final BiFunction<Leg, LongConsumer, BatchSource> opener;
    private final Deque<OpenLeg> open = new ArrayDeque<>();
    private final LongAdder flightBytes = new LongAdder();
    private volatile List<AttemptId> unreadable = List.of();
    private boolean closed;

    ShuffleReader(List<Leg> legs, BiFunction<Leg, LongConsumer, BatchSource> opener) {
        this.unopened = legs.iterator();
        this.opener = opener;
    }

    @Override
    public @Nullable ArrowRecordBatch next() {
        for (OpenLeg leg = current(); leg != null; leg = current()) {
            ArrowRecordBatch batch = reading(leg.leg, leg::next);
            if (batch != null) {
                return batch;
            }
            retire(leg);
        }
        return null;
    }

    /** The outputs that it was reading when it found them lost, if it has. */
    public List<AttemptId> unreadable() {
        return unreadable;
    }

    /** What has been fetched from other executors so far. */
    public DataSize flightBytes() {
        return new DataSize(flightBytes.sum());
    }

    @Override
    public synchronized void close() {
        closed = true;
        open.forEach(leg -> leg.source.close());
        open.clear();
    }

    /** Legs open only once the input is read, so that a task's waiting inputs hold no memory. */
    private synchronized @Nullable OpenLeg current() {
        if (closed) {
            throw BatchSource.closed();
        }
        while (open.size() < OPEN_LEGS && unopened.hasNext()) {
            Leg leg = unopened.next();
            open.add(new OpenLeg(leg, reading(leg, () -> opener.apply(leg, flightBytes::add))));
        }
        return open.peek();
    }

    private <T extends @Nullable Object> T reading(Leg leg, Supplier<T> step) {
        try {
            return step.get();
        } catch (PintailException e) {
            if (e.failure().code() == ErrorCode.SHUFFLE_LOST) {
                unreadable = leg.outputs().stream().map(Upstream::attempt).toList();
            }
            throw e;
        }
    }

    private synchronized void retire(OpenLeg leg) {
        open.remove(leg);
        leg.source.close();
    }

    private static final class OpenLeg {
        final Leg leg;
        final BatchSource source;
        long rows;

        OpenLeg(Leg leg, BatchSource source) {
            this.leg = leg;
            this.source = source;
        }

        @Nullable
        ArrowRecordBatch next() {
            ArrowRecordBatch batch = source.next();
            if (batch != null) {
                rows += batch.getLength();
            } else if (leg.isCounted() && rows != leg.rows()) {
                throw new PintailException(
                        ErrorCode.SHUFFLE_LOST,
                        "The shuffle output at " + leg.address() + " gave " + rows + " shuffled rows, not "
                                + leg.rows());
            }
            return batch;
        }
    }
}
