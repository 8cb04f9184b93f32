package dev.pintail.sdk;

import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.steps.Keyed;
import dev.pintail.sdk.steps.KeyedEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How steps make pairs. Any two are equal, so that the encoders that hold them can be. */
record PairMaker<K extends @Nullable Object, V extends @Nullable Object>() implements Keyed.Maker<K, V, Pair<K, V>> {
    /** Pairs as the key's columns and then the value's. */
    static <K extends @Nullable Object, V extends @Nullable Object> Encoder<Pair<K, V>> encoder(
            Encoder<K> keys, Encoder<V> values) {
        return new KeyedEncoder<>(keys, values, new PairMaker<K, V>());
    }

    /** Any pairs, as two binary columns. */
    static <K extends @Nullable Object, V extends @Nullable Object> Encoder<Pair<K, V>> tagged() {
        return encoder(Encoders.<K>tagged(), Encoders.<V>tagged());
    }

    /** These pairs as two binary columns, of which the kernel can hash, compare and sort the first. */
    static <K extends @Nullable Object, V extends @Nullable Object> Encoder<Pair<K, V>> byKey(Encoder<V> values) {
        return encoder(Encoders.<K>taggedKey(), values);
    }

    /** A compact encoder of these pairs' values, in one column.  */
    static <K extends @Nullable Object, V extends @Nullable Object> Encoder<V> valuesOf(Plan<Pair<K, V>> pairs) {
        return Encoders.<V>taggedResultsOf(List.of(pairs.flow()));
    }

    @Override
    public Pair<K, V> make(K key, V value) {
        return new Pair<>(key, value);
    }
}
