package dev.pintail.functions;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.type.DataType;
import java.util.Optional;

/**
 * What is known of an argument when a function is bound.
 *
 * @param literal the argument itself, if it is a literal
 * @param cast whether it is written as a cast. Spark then goes by its type, and not by a literal's digits
 */
public record Argument(DataType type, Optional<Expression.Literal> literal, boolean cast) {
    public Argument(DataType type, Optional<Expression.Literal> literal) {
        this(type, literal, false);
    }

    public static Argument of(DataType type) {
        return new Argument(type, Optional.empty());
    }
}
