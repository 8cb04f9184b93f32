package dev.pintail.sdk.steps;

import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.Vector;
import dev.pintail.sdk.batch.VectorReader;
import dev.pintail.sdk.encoding.BatchWriter;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Row;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.runtime.Step;
import dev.pintail.sdk.runtime.StepContext;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The step of a {@link dev.pintail.protocol.code.UserFunction.Scalar}.
 *
 * @param parameters each reads one column
 * @param result writes one column
 */
public record ScalarStep(
        Site site, List<Encoder<?>> parameters, Encoder<@Nullable Object> result, Function<Row, ?> function)
        implements Step {
    @Override
    public void run(StepContext context, Iterator<Batch> input, Consumer<Batch> output) {
        BatchWriter<@Nullable Object> results = result.writer();
        CurrentTask.run(
                context,
                () -> input.forEachRemaining(batch -> {
                    int others = batch.columns().size() - parameters.size() - 1;
                    try {
                        callEachRow(batch, others, results);
                    } catch (Throwable e) {
                        throw site.blame(e);
                    }
                    results.flush(column -> {
                        List<Vector> columns = new ArrayList<>(batch.columns().subList(0, others));
                        columns.addAll(column.columns());
                        output.accept(new Batch(batch.rows(), columns));
                    });
                }));
    }

    private void callEachRow(Batch batch, int firstArgument, BatchWriter<@Nullable Object> results) throws Exception {
        List<IntFunction<?>> readers = new ArrayList<>();
        for (Encoder<?> parameter : parameters) {
            readers.add(parameter.reader(batch, firstArgument + readers.size()));
        }
        VectorReader guard = new VectorReader(batch.columns().get(firstArgument + readers.size()));
        @Nullable Object[] arguments = new Object[readers.size()];
        for (int row = 0; row < batch.rows(); row++) {
            if (guard.isNull(row) || !guard.booleanAt(row)) {
                results.add(null);
                continue;
            }
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = readers.get(i).apply(row);
            }
            results.add(function.call(Row.of(arguments)));
        }
    }
}
