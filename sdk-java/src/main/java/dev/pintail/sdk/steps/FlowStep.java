package dev.pintail.sdk.steps;

import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.encoding.BatchWriter;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.runtime.Step;
import dev.pintail.sdk.runtime.StepContext;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a flow to its end, and writes its elements. */
record FlowStep<T extends @Nullable Object>(Flow<T> flow, Encoder<T> encoder, Site site) implements Step {
    @Override
    public void run(StepContext context, Iterator<Batch> input, Consumer<Batch> output) {
        BatchWriter<T> writer = encoder.writer();
        Pump pump = flow.open(new Task(context, input, site), element -> {
            try {
                writer.add(element);
            } catch (RuntimeException e) {
                throw site.blame(e);
            }
            if (writer.isFull()) {
                writer.flush(output);
            }
            return true;
        });
        CurrentTask.run(context, pump::run);
        writer.flush(output);
    }
}
