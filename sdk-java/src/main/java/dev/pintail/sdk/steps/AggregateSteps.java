package dev.pintail.sdk.steps;

import dev.pintail.protocol.type.DataType;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.function.Aggregator;
import dev.pintail.sdk.runtime.Step;
import dev.pintail.sdk.runtime.StepContext;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two steps of a {@link dev.pintail.protocol.code.UserFunction.Aggregate}. */
public record AggregateSteps<I extends @Nullable Object, S extends @Nullable Object, R extends @Nullable Object>(
        Site site, Encoder<I> arguments, Aggregator<I, S, R> aggregator, Encoder<R> result) implements Serializable {
    public Step partial() {
        return (context, input, output) -> {
            Encoder<GroupKey> keys = keys(context, arguments);
            Flow<Entry<GroupKey, I>> rows = Flow.reading(entries(keys, arguments));
            Flow.<GroupKey, I, S, Entry<GroupKey, S>>combined(
                            rows,
                            site,
                            first -> aggregator.reduce(aggregator.zero(), first),
                            aggregator::reduce,
                            Entry::new)
                    .writing(entries(keys, Encoders.<S>tagged()), site)
                    .run(context, input, output);
        };
    }

    public Step finish() {
        return (context, input, output) -> {
            Encoder<GroupKey> keys = keys(context, Encoders.tagged());
            Flow<Entry<GroupKey, S>> states = Flow.reading(entries(keys, Encoders.<S>tagged()));
            Flow<Entry<GroupKey, S>> merged = keys.schema().isEmpty()
                    ? states.<S>aggregate(
                                    site, aggregator::zero, (state, next) -> aggregator.merge(state, next.value()))
                            .map(site, state -> new Entry<>(GroupKey.none(), state))
                    : Flow.<GroupKey, S, Entry<GroupKey, S>>merged(states, site, aggregator::merge, Entry::new);
            merged.<Entry<GroupKey, R>>map(site, group -> new Entry<>(group.key(), aggregator.finish(group.value())))
                    .writing(entries(keys, result), site)
                    .run(context, input, output);
        };
    }

    /** The columns that come before these values. */
    private static Encoder<GroupKey> keys(StepContext context, Encoder<?> values) {
        List<DataType> types = context.inputTypes();
        return GroupKey.encoder(types.subList(0, types.size() - values.schema().size()));
    }

    private static <V extends @Nullable Object> Encoder<Entry<GroupKey, V>> entries(
            Encoder<GroupKey> keys, Encoder<V> values) {
        return new KeyedEncoder<GroupKey, V, Entry<GroupKey, V>>(keys, values, Entry::new);
    }
}
