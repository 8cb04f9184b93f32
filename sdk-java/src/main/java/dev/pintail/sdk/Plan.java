package dev.pintail.sdk;

import dev.pintail.protocol.code.Code;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.code.Closures;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.steps.Flow;
import dev.pintail.sdk.steps.Site;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The immutable value behind a dataset: rows that the service can make, and the functions that their elements have yet to
 * pass through. Those become one Java step when the elements are next needed as rows.
 *
 * @param held how the input's rows hold the elements, or null if there are functions between them
 * @param general how to hold the elements without changing any
 * @param sites the call that began the flow, and then those of its functions
 * @param type the class of the elements, as far as it is known
 */
record Plan<T extends @Nullable Object>(
        Runner runner,
        Lineage input,
        Flow<T> flow,
        @Nullable Encoder<T> held,
        Encoder<T> general,
        List<Site> sites,
        Supplier<Type> type) {
    /** Each function in a step takes some frames of the stack, to serialise and to call. */
    private static final int MOST_FUSED = 100;

    private static final int MOST_DESCRIBED = 6;

    /** The elements that these rows hold. */
    static <T extends @Nullable Object> Plan<T> reading(
            Runner runner, Lineage rows, Encoder<T> held, Encoder<T> general) {
        return new Plan<>(runner, rows, Flow.reading(held), held, general, List.of(site("read")), () -> Object.class);
    }

    /** The user's call that is being made, once it is known that its functions can be sent to executors. */
    static Site site(String name, Object... functions) {
        Origin origin = Runner.caller();
        for (Object function : functions) {
            try {
                Closures.check(Objects.requireNonNull(function, () -> name + " was given null for a function"), origin);
            } catch (PintailException e) {
                throw Origins.located(e.failure(), origin);
            }
        }
        return new Site(name, origin.file(), origin.line());
    }

    static void require(boolean condition, String message) {
        if (!condition) {
            throw Origins.mistake(ErrorCode.INVALID_QUERY, message);
        }
    }

    Plan<T> typed(Supplier<Type> known) {
        return new Plan<>(runner, input, flow, held, general, sites, known);
    }

    <R extends @Nullable Object> Plan<R> then(Site site, Function<Flow<T>, Flow<R>> function) {
        return then(site, Encoders.<R>tagged(), function);
    }

    /** Adds a function, whose results this encoder can hold. */
    <R extends @Nullable Object> Plan<R> then(Site site, Encoder<R> results, Function<Flow<T>, Flow<R>> function) {
        if (sites.size() > MOST_FUSED) {
            return stored().then(site, results, function);
        }
        List<Site> longer = Stream.concat(sites.stream(), Stream.of(site)).toList();
        return new Plan<>(runner, input, function.apply(flow), null, results, longer, () -> Object.class);
    }

    /** Adds a function whose results are some of these elements. */
    Plan<T> narrow(Site site, UnaryOperator<Flow<T>> function) {
        return then(site, general, function).typed(type);
    }

    /** The same kind of elements, as other rows hold them. */
    Plan<T> from(Lineage rows, Encoder<T> encoder) {
        return reading(runner, rows, encoder, general).typed(type);
    }

    /** An encoder in which the elements can be had with no further step, if there is one. */
    Encoder<T> encoder() {
        return held != null ? held : general;
    }

    /** These elements, with no function left to call. */
    Plan<T> stored() {
        return held != null ? this : from(rows(general), general);
    }

    Plan<T> checkpointed() {
        return from(runner.checkpoint(rows(encoder())), encoder());
    }

    /** The elements as rows of this encoder. */
    Lineage rows(Encoder<T> encoder) {
        if (encoder.equals(held)) {
            return input;
        }
        Site last = sites.get(sites.size() - 1);
        List<String> names = sites.stream()
                .skip(held == null ? 1 : 0)
                .map(Site::name)
                .distinct()
                .limit(MOST_DESCRIBED)
                .toList();
        Code shipped = runner.code(flow.writing(encoder, last), String.join(", ", names));
        Code code = last.name().startsWith("foreach") ? shipped.runForEffect() : shipped;
        return new Lineage(new Operator.JavaStep(input.id(), code, encoder.schema()), List.of(input), last.origin());
    }

    DataFrame frame(Encoder<T> encoder) {
        return DataFrame.of(runner, rows(encoder));
    }

    /** Runs a job, and streams the elements. The caller closes the stream. */
    Stream<T> stream() {
        Encoder<T> encoder = encoder();
        return runner.batches(rows(encoder)).flatMap(batch -> encoder.decode(batch).stream());
    }

    List<T> collect() {
        Encoder<T> encoder = encoder();
        List<T> elements = new ArrayList<>();
        try (Stream<Batch> batches = runner.batches(rows(encoder))) {
            batches.forEach(batch -> elements.addAll(encoder.decode(batch)));
        }
        return elements;
    }
}
