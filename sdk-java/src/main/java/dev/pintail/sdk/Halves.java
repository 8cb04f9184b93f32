package dev.pintail.sdk;

import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.steps.KeyedEncoder;
import dev.pintail.sdk.steps.Site;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys or the values of pairs. Where rows hold the pairs, the other half's columns are dropped unread. */
final class Halves {
    private Halves() {}

    static <K extends @Nullable Object, V extends @Nullable Object> Plan<K> keys(Plan<Pair<K, V>> pairs, Site site) {
        KeyedEncoder<K, V, Pair<K, V>> held = held(pairs);
        return held == null ? pairs.then(site, flow -> flow.map(site, Pair::key)) : columns(pairs, 0, held.keys());
    }

    static <K extends @Nullable Object, V extends @Nullable Object> Plan<V> values(Plan<Pair<K, V>> pairs, Site site) {
        KeyedEncoder<K, V, Pair<K, V>> held = held(pairs);
        return held == null
                ? pairs.then(site, flow -> flow.map(site, Pair::value))
                : columns(pairs, held.keys().schema().size(), held.values());
    }

    @SuppressWarnings("unchecked") // An encoder of these pairs has encoders of their keys and of their values.
    private static <K extends @Nullable Object, V extends @Nullable Object> @Nullable
            KeyedEncoder<K, V, Pair<K, V>> held(Plan<Pair<K, V>> pairs) {
        return pairs.held() instanceof KeyedEncoder<?, ?, ?> keyed ? (KeyedEncoder<K, V, Pair<K, V>>) keyed : null;
    }

    private static <T extends @Nullable Object> Plan<T> columns(Plan<?> pairs, int first, Encoder<T> half) {
        int width = half.schema().size();
        Lineage picked = Operators.select(
                pairs.input(),
                IntStream.range(first, first + width)
                        .mapToObj(Operators::column)
                        .toList());
        Lineage numbered = Operators.numbered(picked, IntStream.range(0, width).toArray());
        return Plan.reading(pairs.runner(), numbered, half, Encoders.<T>tagged());
    }
}
