package dev.pintail.planner.sql;

import dev.pintail.planner.limit.Limit;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Expression.Literal;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BigIntLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ConstantContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DoubleLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingMultiUnitsIntervalContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingUnitToUnitIntervalContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExponentLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FloatLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntegerLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntervalContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntervalLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IntervalValueContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedParameterLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NullLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NumberContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NumericLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PosParameterLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SmallIntLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StringLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TinyIntLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TypeConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnitToUnitIntervalContext;

/** Reads constants, and gives each the type that Spark does. */
final class LiteralSyntax {
    private static final Pattern AMOUNT_AND_UNIT = Pattern.compile("\\s*([+-]?\\d+(?:\\.\\d+)?)\\s+([A-Za-z]+)\\s*");

    private static final Pattern HUGE_EXPONENT = Pattern.compile("[Ee][+-]?0*+\\d{5}");

    private LiteralSyntax() {}

    static Expression literal(ConstantContext constant, Words words) {
        return switch (constant) {
            case NullLiteralContext _ -> new Literal(Primitive.VOID, null);
            case BooleanLiteralContext truth -> new Literal(Primitive.BOOLEAN, Words.lowerCase(truth.getText()));
            case StringLiteralContext sole
            when sole.stringLit().getChildCount() == 1
                    && sole.stringLit().singleStringLit(0).parameterMarker() != null ->
                words.parameter(sole.stringLit().singleStringLit(0).parameterMarker());
            case StringLiteralContext string -> string(words.string(string.stringLit()));
            case NamedParameterLiteralContext _, PosParameterLiteralContext _ -> words.parameter(constant);
            case NumericLiteralContext number -> number(number.number());
            case IntervalLiteralContext interval -> interval(interval.interval(), words);
            case TypeConstructorContext typed -> typed(typed);
            default -> throw Grammar.unsupported(constant);
        };
    }

    static Literal string(String value) {
        return new Literal(Primitive.STRING, value);
    }

    private static Literal number(NumberContext number) {
        Limit.NUMBER_LENGTH.check(number.getText().length());
        String digits = number.getText().replaceFirst("[A-Za-z]+$", "");
        return switch (number) {
            case IntegerLiteralContext _ -> integer(digits);
            case TinyIntLiteralContext _ -> new Literal(Primitive.TINYINT, digits);
            case SmallIntLiteralContext _ -> new Literal(Primitive.SMALLINT, digits);
            case BigIntLiteralContext _ -> new Literal(Primitive.BIGINT, digits);
            case FloatLiteralContext _ -> new Literal(Primitive.FLOAT, digits);
            case DoubleLiteralContext _, ExponentLiteralContext _ -> new Literal(Primitive.DOUBLE, digits);
            default -> decimal(digits);
        };
    }

    private static Literal integer(String digits) {
        BigInteger value = new BigInteger(digits);
        if (value.bitLength() >= Long.SIZE) {
            return decimal(digits);
        }
        return new Literal(value.bitLength() < Integer.SIZE ? Primitive.INT : Primitive.BIGINT, value.toString());
    }

    private static Literal decimal(String digits) {
        if (HUGE_EXPONENT.matcher(digits).find()) {
            throw new PintailException(ErrorCode.INVALID_VALUE, digits + " is out of the range of decimals");
        }
        BigDecimal value = new BigDecimal(digits);
        int scale = Math.max(value.scale(), 0);
        DecimalType type = new DecimalType(Math.max(value.precision() - value.scale(), 0) + scale, scale);
        return new Literal(type, value.toPlainString());
    }

    private static Literal typed(TypeConstructorContext typed) {
        String text = Words.unquote(typed.singleStringLitWithoutMarker().getText());
        return switch (Words.lowerCase(typed.literalType().getText())) {
            case "date" -> new Literal(Primitive.DATE, text);
            case "timestamp", "timestamp_ltz" -> new Literal(Primitive.TIMESTAMP, text);
            case "timestamp_ntz" -> new Literal(Primitive.TIMESTAMP_NTZ, text);
            case "x" -> new Literal(Primitive.BINARY, text.length() % 2 == 0 ? text : "0" + text);
            case "interval" -> {
                Limit.NUMBER_LENGTH.check(text.length());
                Matcher part = AMOUNT_AND_UNIT.matcher(text);
                if (!part.replaceAll("").isEmpty()) {
                    throw Grammar.unsupported(typed);
                }
                yield sum(
                        part.reset()
                                .results()
                                .map(match -> Span.of(match.group(1), match.group(2)))
                                .toList(),
                        typed);
            }
            default -> throw Grammar.unsupported(typed);
        };
    }

    private static Expression interval(IntervalContext interval, Words words) {
        ErrorCapturingUnitToUnitIntervalContext range = interval.errorCapturingUnitToUnitInterval();
        if (range != null) {
            Grammar.refuseAny(range.error1, range.error2);
            return range(range.body, words);
        }
        ErrorCapturingMultiUnitsIntervalContext units = interval.errorCapturingMultiUnitsInterval();
        if (units.unitToUnitInterval() != null) {
            throw Grammar.unsupported(interval);
        }
        List<Span> parts = new ArrayList<>();
        for (int i = 0; i < units.body.unit.size(); i++) {
            IntervalValueContext value = units.body.intervalValue(i);
            String amount = value.stringLit() == null
                    ? value.getText()
                    : (value.MINUS() == null ? "" : "-")
                            + words.string(value.stringLit()).strip();
            parts.add(Span.of(amount, units.body.unit.get(i).getText()));
        }
        return sum(parts, interval);
    }

    private static Expression range(UnitToUnitIntervalContext range, Words words) {
        String units = Words.lowerCase(range.from.getText() + " to " + range.to.getText());
        if (!Set.of("year to month", "day to second").contains(units)
                || range.value.getChildCount() > 1
                || range.value.stringLit() == null) {
            throw Grammar.unsupported(range);
        }
        return new Expression.Cast(
                string(words.string(range.value.stringLit())), DataType.parse("interval " + units), false, null);
    }

    private static Literal sum(List<Span> parts, ParserRuleContext syntax) {
        Set<Primitive> types = parts.stream().map(Span::type).collect(Collectors.toSet());
        if (types.isEmpty() || (types.size() > 1 && types.contains(Primitive.YEAR_MONTH_INTERVAL))) {
            throw Grammar.unsupported(syntax);
        }
        Primitive type = types.size() == 1 ? parts.getFirst().type() : Primitive.DAY_TIME_INTERVAL;
        BigInteger total = parts.stream().map(part -> part.countAs(type)).reduce(BigInteger.ZERO, BigInteger::add);
        return new Literal(type, total.toString());
    }

    /** A count of the unit of an interval type. */
    private record Span(Primitive type, BigInteger count) {
        static Span of(String amount, String unit) {
            String name = Words.lowerCase(unit).replaceFirst("s$", "");
            if (!amount.matches(name.equals("second") ? "[+-]?\\d{1,19}(\\.\\d{1,9})?" : "[+-]?\\d{1,19}")) {
                throw invalid(amount, unit);
            }
            return switch (name) {
                case "year" -> of(Primitive.YEAR_MONTH_INTERVAL, amount, 12);
                case "month" -> of(Primitive.YEAR_MONTH_INTERVAL, amount, 1);
                case "week" -> of(Primitive.DAY_INTERVAL, amount, 7);
                case "day" -> of(Primitive.DAY_INTERVAL, amount, 1);
                case "hour" -> of(Primitive.DAY_TIME_INTERVAL, amount, TimeUnit.HOURS.toMicros(1));
                case "minute" -> of(Primitive.DAY_TIME_INTERVAL, amount, TimeUnit.MINUTES.toMicros(1));
                case "second" -> of(Primitive.DAY_TIME_INTERVAL, amount, TimeUnit.SECONDS.toMicros(1));
                case "millisecond" -> of(Primitive.DAY_TIME_INTERVAL, amount, TimeUnit.MILLISECONDS.toMicros(1));
                case "microsecond" -> of(Primitive.DAY_TIME_INTERVAL, amount, 1);
                default -> throw invalid(amount, unit);
            };
        }

        private static Span of(Primitive type, String amount, long factor) {
            return new Span(
                    type,
                    new BigDecimal(amount).multiply(BigDecimal.valueOf(factor)).toBigInteger());
        }

        private static PintailException invalid(String amount, String unit) {
            return new PintailException(ErrorCode.SYNTAX_ERROR, "'" + amount + " " + unit + "' is not an interval");
        }

        BigInteger countAs(Primitive total) {
            return total == type ? count : count.multiply(BigInteger.valueOf(TimeUnit.DAYS.toMicros(1)));
        }
    }
}
