package dev.pintail.planner.algebra;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.IntervalFields;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * Works out constant integers, decimals and dates, for limits, estimates and skipping splits. It never changes a plan's
 * expressions, and gives a value only where that is plainly the one that the kernel will compute.
 */
public final class Constants {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d{1,38}(\\.\\d{1,38})?");
    private static final Set<DataType> INTEGERS =
            Set.of(Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT);

    private Constants() {}

    /** The value, with a date as its days from 1970. */
    public static Optional<BigDecimal> valueOf(RexNode expression) {
        DataType type = Types.of(expression);
        Optional<BigDecimal> value = switch (FunctionOperator.functionOf(expression)) {
            case "literal" -> parse(expression, type);
            case FunctionOperator.CAST -> {
                RexNode operand = ((RexCall) expression).getOperands().getFirst();
                yield Types.of(operand) == Primitive.STRING ? parse(operand, type) : valueOf(operand);
            }
            case "positive" -> valueOf(((RexCall) expression).getOperands().getFirst());
            case "negative" ->
                valueOf(((RexCall) expression).getOperands().getFirst()).map(BigDecimal::negate);
            case "+" -> combine((RexCall) expression, BigDecimal::add);
            case "-" -> combine((RexCall) expression, BigDecimal::subtract);
            case "*" -> combine((RexCall) expression, BigDecimal::multiply);
            default -> Optional.empty();
        };
        return value.filter(exact -> exact.scale() <= scaleOf(type));
    }

    /** Whether it is the null literal, of whatever type. */
    public static boolean isNull(RexNode expression) {
        return FunctionOperator.functionOf(expression).equals(FunctionOperator.CAST)
                ? isNull(((RexCall) expression).getOperands().getFirst())
                : FunctionOperator.literalOf(expression)
                        .filter(literal -> literal.value() == null)
                        .isPresent();
    }

    /** The expression without the casts around it that keep every value as it is. */
    public static RexNode withoutExactCasts(RexNode expression) {
        if (FunctionOperator.functionOf(expression).equals(FunctionOperator.CAST)) {
            RexNode operand = ((RexCall) expression).getOperands().getFirst();
            int scale = scaleOf(Types.of(operand));
            if (scale >= 0 && scale <= scaleOf(Types.of(expression))) {
                return withoutExactCasts(operand);
            }
        }
        return expression;
    }

    /** The digits after the point, or -1 for a type that is not counted exactly. */
    private static int scaleOf(DataType type) {
        if (type instanceof DecimalType decimal) {
            return decimal.scale();
        }
        return INTEGERS.contains(type) || type == Primitive.DATE || type == Primitive.DAY_INTERVAL ? 0 : -1;
    }

    private static Optional<BigDecimal> parse(RexNode literal, DataType type) {
        Optional<String> text = FunctionOperator.literalOf(literal).map(Expression.Literal::value);
        if (type != Primitive.DATE) {
            return text.filter(PLAIN_NUMBER.asMatchPredicate()).map(BigDecimal::new);
        }
        try {
            return text.map(date -> BigDecimal.valueOf(LocalDate.parse(date).toEpochDay()));
        } catch (DateTimeParseException anotherSpelling) {
            return Optional.empty();
        }
    }

    private static Optional<BigDecimal> combine(RexCall call, BinaryOperator<BigDecimal> operation) {
        RexNode right = call.getOperands().getLast();
        Optional<BigDecimal> left = valueOf(call.getOperands().getFirst());
        if (IntervalFields.of(Types.of(right))
                .filter(fields -> fields.first().countsMonths())
                .isEmpty()) {
            return left.flatMap(first -> valueOf(right).map(second -> operation.apply(first, second)));
        }
        return left.filter(days -> Types.of(call) == Primitive.DATE && days.precision() < 8)
                .flatMap(days -> parse(right, Primitive.INT)
                        .map(months -> BigDecimal.valueOf(LocalDate.ofEpochDay(days.longValue())
                                .plusMonths(
                                        operation.apply(BigDecimal.ZERO, months).longValue())
                                .toEpochDay())));
    }
}
