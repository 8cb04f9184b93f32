package dev.pintail.sdk.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function for DataFrames and SQL. A group's rows are reduced in any order into any number of states, which
 * are then merged.
 *
 * @param <I> the argument or, for several arguments, a record of them. Null arguments are passed too
 * @param <S> the state, which {@link #reduce} and {@link #merge} may change and return
 * @param <R> the result
 */
public interface Aggregator<I extends @Nullable Object, S extends @Nullable Object, R extends @Nullable Object>
        extends Serializable {
    /** A new state that has seen no row. */
    S zero() throws Exception;

    S reduce(S state, I input) throws Exception;

    S merge(S first, S second) throws Exception;

    R finish(S state) throws Exception;
}
