package dev.pintail.planner.sql;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionArgumentContext;

/** The parameters of the built-in functions that Spark lets a call name. */
final class BuiltInParameters {
    private static final List<Expression> MASK_DEFAULTS = List.of(
            LiteralSyntax.string("X"),
            LiteralSyntax.string("x"),
            LiteralSyntax.string("n"),
            new Expression.Literal(Primitive.VOID, null));

    private BuiltInParameters() {}

    /** A call's arguments, in the order of the parameters. */
    static List<Expression> arguments(
            String function, List<FunctionArgumentContext> written, ExpressionSyntax expressions) {
        if (!NamedArguments.occurIn(written)) {
            return written.stream()
                    .map(argument -> expressions.read(argument.expression()))
                    .toList();
        }
        List<String> names = names(function);
        List<Optional<ExpressionContext>> given = NamedArguments.match(function, names, written);
        List<Expression> defaults = function.equals("mask") ? MASK_DEFAULTS : List.of();
        int required = names.size() - defaults.size();
        return IntStream.range(0, names.size())
                .mapToObj(i -> given.get(i)
                        .map(expressions::read)
                        .or(() -> i < required ? Optional.empty() : Optional.of(defaults.get(i - required)))
                        .orElseThrow(() -> NamedArguments.missing(function, names.get(i))))
                .toList();
    }

    private static List<String> names(String function) {
        return switch (function) {
            case "mask" -> List.of("str", "upperChar", "lowerChar", "digitChar", "otherChar");
            case "count_min_sketch" -> List.of("column", "epsilon", "confidence", "seed");
            case "explode", "explode_outer", "posexplode", "posexplode_outer" -> List.of("collection");
            case "inline", "inline_outer" -> List.of("input");
            default ->
                throw new PintailException(
                        ErrorCode.UNSUPPORTED, "Pintail does not support named arguments for " + function);
        };
    }
}
