package dev.pintail.sdk;

import dev.pintail.protocol.code.UserFunction;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Node;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * One session's view of the functions that {@link functions#udf} made. Those belong to no session, so each gets a name that
 * is unique in the process, and is sent with the requests that call it. A function is forgotten when no column holds its
 * name any more.
 */
final class AnonymousFunctions {
    private static final AtomicLong COUNT = new AtomicLong();
    private static final Map<String, Function<Runner, UserFunction>> DEFINED =
            Collections.synchronizedMap(new WeakHashMap<>());

    private final Runner runner;
    private final Map<String, UserFunction> sent = Collections.synchronizedMap(new WeakHashMap<>());

    AnonymousFunctions(Runner runner) {
        this.runner = runner;
    }

    static UserDefinedFunction add(Function<Runner, UserFunction> definition) {
        // A registered function's lasting name has a digit straight after the sign.
        String name = "udf#_" + COUNT.incrementAndGet();
        DEFINED.put(name, definition);
        return new UserDefinedFunction(name);
    }

    List<UserFunction> calledIn(List<Node> nodes) {
        if (DEFINED.isEmpty()) {
            return List.of();
        }
        return nodes.stream()
                .flatMap(node -> Expressions.allIn(node.operator()).stream())
                .filter(Expression.Call.class::isInstance)
                .map(call -> ((Expression.Call) call).function())
                .filter(DEFINED::containsKey)
                .distinct()
                .map(name -> sent.computeIfAbsent(name, this::send).named(name))
                .toList();
    }

    private UserFunction send(String name) {
        return Objects.requireNonNull(DEFINED.get(name)).apply(runner);
    }
}
