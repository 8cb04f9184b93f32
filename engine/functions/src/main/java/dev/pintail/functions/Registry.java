package dev.pintail.functions;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects definitions. Where a method takes {@code names}, they are synonyms separated by spaces. */
final class Registry {
    private final Map<String, Function<Call, ScalarCall>> scalars = new HashMap<>();
    private final Map<String, List<Overload>> overloads = new HashMap<>();
    private final Map<String, Function<Call, AggregateCall>> aggregates = new HashMap<>();
    private final List<JavaFunction> javaFunctions = new ArrayList<>();
    private final ZonedCallbacks zoned = new ZonedCallbacks();
    private final List<Difference> differences = new ArrayList<>();

    private record Overload(List<DataType> parameters, DataType type, String template) {}

    /** Defines a function whose types or translation depend on its arguments. */
    void scalar(String names, Function<Call, ScalarCall> rule) {
        split(names).forEach(name -> scalars.put(name, rule));
    }

    /**
     * Defines one signature of a function by a {@link Sql#fill template}. A call takes the signature that it matches
     * exactly, or else the first to which its arguments convert.
     */
    void sql(String names, List<? extends DataType> parameters, DataType type, String template) {
        for (String name : split(names)) {
            List<Overload> known = overloads.computeIfAbsent(name, _ -> new ArrayList<>());
            known.add(new Overload(List.copyOf(parameters), type, template));
            scalars.put(name, call -> choose(known, call));
        }
    }

    /** Defines a function that is wholly written in Java. */
    void java(String names, List<Primitive> parameters, Primitive type, JavaFunction.Body body) {
        String name = split(names).getFirst();
        callback(name, parameters, type, body);
        String slots =
                IntStream.range(0, parameters.size()).mapToObj(i -> "$" + i).collect(Collectors.joining(", "));
        sql(names, parameters, type, OnError.FAIL.callback(name, slots));
    }

    /** Defines Java code that translations call as {@code pintail_NAME}. */
    void callback(String name, List<Primitive> parameters, Primitive type, JavaFunction.Body body) {
        javaFunctions.add(new JavaFunction(OnError.FAIL.callbackName(name), parameters, type, body));
    }

    /** Defines Java code that translations call through {@link OnError#callback}. */
    void fallibleCallback(String name, List<Primitive> parameters, Primitive type, JavaFunction.Body body) {
        callback(name, parameters, type, body);
        javaFunctions.add(
                new JavaFunction(OnError.NULL.callbackName(name), parameters, type, OnError.NULL.guard(body)));
    }

    /** Defines Java code that depends on a time zone, which translations call through {@link ZonedCallbacks#call}. */
    void zonedCallback(
            String name, List<Primitive> parameters, Primitive type, Function<ZoneId, JavaFunction.Body> body) {
        zoned.define(name, parameters, type, body);
    }

    void aggregate(String names, Function<Call, AggregateCall> rule) {
        split(names).forEach(name -> aggregates.put(name, rule));
    }

    /** Notes, in a sentence for the function reference, how these functions differ from Spark's. */
    void differs(String names, String note) {
        differences.add(new Difference(split(names), note));
    }

    List<Difference> differences() {
        return List.copyOf(differences);
    }

    Optional<ScalarCall> bindScalar(Call call) {
        return Optional.ofNullable(scalars.get(call.name())).map(rule -> rule.apply(call));
    }

    Optional<AggregateCall> bindAggregate(Call call) {
        return Optional.ofNullable(aggregates.get(call.name())).map(rule -> rule.apply(call));
    }

    boolean isAggregate(String name) {
        return aggregates.containsKey(name);
    }

    List<String> names() {
        return Stream.concat(scalars.keySet().stream(), aggregates.keySet().stream())
                .toList();
    }

    Optional<JavaFunction> javaFunction(String name) {
        return javaFunctions.stream()
                .filter(function -> function.name().equals(name))
                .findFirst()
                .or(() -> zoned.find(name));
    }

    private static ScalarCall choose(List<Overload> overloads, Call call) {
        Overload chosen = overloads.stream()
                .filter(overload -> overload.parameters().equals(call.types()))
                .findFirst()
                .or(() -> overloads.stream()
                        .filter(overload -> call.convertsTo(overload.parameters()))
                        .findFirst())
                .orElseThrow(() -> call.mismatch(overloads.stream()
                        .map(overload -> Types.describe(overload.parameters()))
                        .collect(Collectors.joining(" or "))));
        return call.as(chosen.parameters(), chosen.type(), chosen.template());
    }

    private static List<String> split(String names) {
        return List.of(names.split(" "));
    }
}
