package dev.pintail.sdk;

import dev.pintail.protocol.code.UserFunction;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.encoding.Row;
import dev.pintail.sdk.function.Aggregator;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.function.Function0;
import dev.pintail.sdk.function.Function2;
import dev.pintail.sdk.function.Function3;
import dev.pintail.sdk.function.Function4;
import dev.pintail.sdk.steps.AggregateSteps;
import dev.pintail.sdk.steps.ConvertedEncoder;
import dev.pintail.sdk.steps.ScalarStep;
import dev.pintail.sdk.steps.Site;
import java.io.Serializable;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Registers Java functions that a session's SQL and DataFrames can call by name. A name's case does not matter, and a later
 * function replaces an earlier one there. What {@code register} returns always calls its own function.
 *
 * <p>A scalar function is called for null arguments too. Its types come from its signature, which for a lambda does not
 * show what a list or a map holds. In their place each {@code register} takes {@code types}: the result's and then, if need
 * be, each parameter's. A value whose type is given that way is of the class that a {@link Row} would hold.
 */
public final class UserFunctions {
    private final Runner runner;

    /** Puts any value, a record too, in one column. */
    record Cell<T extends @Nullable Object>(T value) {}

    UserFunctions(Runner runner) {
        this.runner = runner;
    }

    public <R extends @Nullable Object> UserDefinedFunction register(
            String name, Function0<R> function, DataType... types) {
        return registered(scalar(name, function, Calls.of(function), types).apply(runner));
    }

    public <A extends @Nullable Object, R extends @Nullable Object> UserDefinedFunction register(
            String name, Function<A, R> function, DataType... types) {
        return registered(scalar(name, function, Calls.of(function), types).apply(runner));
    }

    public <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
            UserDefinedFunction register(String name, Function2<A, B, R> function, DataType... types) {
        return registered(scalar(name, function, Calls.of(function), types).apply(runner));
    }

    public <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction register(String name, Function3<A, B, C, R> function, DataType... types) {
        return registered(scalar(name, function, Calls.of(function), types).apply(runner));
    }

    public <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction register(String name, Function4<A, B, C, D, R> function, DataType... types) {
        return registered(scalar(name, function, Calls.of(function), types).apply(runner));
    }

    /** Registers an aggregate function, whose types come from its {@code reduce} and {@code finish}. */
    public <I extends @Nullable Object, S extends @Nullable Object, R extends @Nullable Object>
            UserDefinedFunction register(String name, Aggregator<I, S, R> aggregator) {
        Site site = Plan.site(name, aggregator);
        Type input = Signature.of(aggregator, "reduce").parameters().get(1);
        Type output = Signature.of(aggregator, "finish").result();
        if (!JavaTypes.isComplete(input) || !JavaTypes.isComplete(output)) {
            throw Origins.mistake(
                    ErrorCode.TYPE_MISMATCH,
                    "The class of " + name + " must name the types of its input and its result");
        }
        Encoder<I> arguments = Encoders.<I>of(input);
        Encoder<R> result = UserFunctions.<R>column(output);
        AggregateSteps<I, S, R> steps = new AggregateSteps<>(site, arguments, aggregator, result);
        return registered(new UserFunction.Aggregate(
                name,
                arguments.types(),
                result.types().get(0),
                runner.code(steps.partial(), name),
                runner.code(steps.finish(), name)));
    }

    /** Checks a function now, and gives what sends its code to a session's service. */
    static java.util.function.Function<Runner, UserFunction> scalar(
            String name, Serializable function, Function<Row, ?> call, DataType... types) {
        Site site = Plan.site(name, function);
        Signature signature = Signature.of(function, "call");
        int arity = signature.parameters().size();
        Plan.require(
                types.length <= 1 || types.length == 1 + arity,
                "Give " + name + " its result's type, and then either no other or one for each of its " + arity
                        + " parameters");
        Encoder<@Nullable Object> result =
                types.length > 0 ? column(types[0]) : inferred(signature.result(), "the result of " + name);
        List<Encoder<?>> parameters = new ArrayList<>();
        for (int i = 1; i <= arity; i++) {
            parameters.add(
                    types.length > 1
                            ? column(types[i])
                            : inferred(signature.parameters().get(i - 1), "parameter " + i + " of " + name));
        }
        List<DataType> parameterTypes =
                parameters.stream().map(parameter -> parameter.types().get(0)).toList();
        ScalarStep step = new ScalarStep(site, parameters, result, call);
        return session ->
                new UserFunction.Scalar(name, parameterTypes, result.types().get(0), session.code(step, name));
    }

    private UserDefinedFunction registered(UserFunction function) {
        return new UserDefinedFunction(runner.register(function));
    }

    private static Encoder<@Nullable Object> inferred(Type type, String subject) {
        if (!JavaTypes.isComplete(type)) {
            throw Origins.mistake(
                    ErrorCode.TYPE_MISMATCH,
                    "The type of %s is %s, which does not say what its column holds. Declare it in the lambda, or give the types after it"
                            .formatted(subject, type.getTypeName()));
        }
        return UserFunctions.<@Nullable Object>column(type);
    }

    private static <T extends @Nullable Object> Encoder<T> column(Type type) {
        return new ConvertedEncoder<Cell<T>, T>(
                Encoders.<Cell<T>>of(JavaTypes.generic(Cell.class, type)), Cell::value, Cell::new);
    }

    private static Encoder<@Nullable Object> column(DataType type) {
        return new ConvertedEncoder<Row, @Nullable Object>(
                Encoders.rows(List.of(new Field(Encoders.VALUE, type))),
                row -> row.get(0),
                value -> Row.of(new Object[] {value}));
    }
}
