package dev.pintail.functions;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.type.DataType;
import java.util.Optional;

/**
 * What is known of an argument when a function is bound.
 *
 * @param literal the argument itself, if it is a literal
 */
public record Argument(DataType type, Optional<Expression.Literal> literal) {
    public static Argument of(DataType type) {
        return new Argument(type, Optional.empty());
    }
}
