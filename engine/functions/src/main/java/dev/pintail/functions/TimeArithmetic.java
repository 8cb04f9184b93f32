package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.DATE;
import static dev.pintail.protocol.type.Primitive.DAY_INTERVAL;
import static dev.pintail.protocol.type.Primitive.DAY_TIME_INTERVAL;
import static dev.pintail.protocol.type.Primitive.DOUBLE;
import static dev.pintail.protocol.type.Primitive.STRING;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;
import static dev.pintail.protocol.type.Primitive.VOID;
import static dev.pintail.protocol.type.Primitive.YEAR_MONTH_INTERVAL;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import java.util.List;

/** Arithmetic in which an operand is a date, a timestamp or an interval. */
record TimeArithmetic(Call call) {
    /** Adds or subtracts. */
    ScalarCall sum(String operator) {
        DataType left = call.type(0);
        DataType right = call.type(1);
        boolean subtracts = operator.equals("-");
        if (Types.isDatetime(left) && (Types.isInterval(right) || isDayCount(left, right))) {
            return shift(0, operator, 1);
        }
        if (!subtracts && Types.isDatetime(right) && (Types.isInterval(left) || isDayCount(right, left))) {
            return shift(1, operator, 0);
        }
        if (!subtracts && call.types().contains(VOID) && !Types.isInterval(call.commonType())) {
            return left == VOID ? shift(1, operator, 0) : shift(0, operator, 1);
        }
        if (left == STRING && Types.isDayTime(right)) {
            return shiftText(0, operator, 1);
        }
        if (!subtracts && right == STRING && Types.isDayTime(left)) {
            return shiftText(1, operator, 0);
        }
        DataType type = Coercion.common(call.arguments()).orElse(VOID);
        List<DataType> parameters = List.of(type, type);
        if (Types.isInterval(type)) {
            return call.as(parameters, type, "($0 " + operator + " $1)");
        }
        if (subtracts && type == DATE) {
            return call.as(parameters, DAY_INTERVAL, "CAST($0 - $1 AS INTEGER)");
        }
        if (subtracts && Types.isTimestamp(type)) {
            return call.as(parameters, DAY_TIME_INTERVAL, "(epoch_us($0) - epoch_us($1))");
        }
        throw call.mismatch("a date and a count of days, a date or timestamp and an interval, or two like intervals");
    }

    ScalarCall product() {
        return scale("*", Types.isInterval(call.type(0)) ? 0 : 1);
    }

    /** Divides by a value that is not zero. */
    ScalarCall quotient() {
        return scale("/", 0);
    }

    private static boolean isDayCount(DataType moment, DataType amount) {
        return moment == DATE && Types.isInteger(amount) && amount != BIGINT;
    }

    private ScalarCall shift(int momentAt, String operator, int amountAt) {
        DataType moment = call.type(momentAt);
        DataType amount = call.type(amountAt) == VOID ? DAY_TIME_INTERVAL : call.type(amountAt);
        String start = "$" + momentAt;
        String step = "$" + amountAt;
        if (Types.isYearMonth(amount)) {
            String moved = Datetimes.local(start, moment) + " " + operator + " to_months(" + step + ")";
            return call.as(call.types(), moment, Datetimes.fromLocal("(" + moved + ")", moment));
        }
        if (moment == DATE && (amount == DAY_INTERVAL || Types.isInteger(amount))) {
            return call.as(call.types(), DATE, "(" + start + " " + operator + " " + step + ")");
        }
        DataType type = moment == DATE ? TIMESTAMP : moment;
        String moved = "epoch_us(" + start + ") " + operator + " " + step;
        return call.as(placed(momentAt, moment, DAY_TIME_INTERVAL), type, Datetimes.fromMicros(moved, type));
    }

    /** Spark reads the text as a timestamp, and gives text again. */
    private ScalarCall shiftText(int momentAt, String operator, int amountAt) {
        String moved = Datetimes.fromMicros("epoch_us($%d) %s $%d".formatted(momentAt, operator, amountAt), TIMESTAMP);
        return call.as(
                placed(momentAt, TIMESTAMP, DAY_TIME_INTERVAL),
                STRING,
                terms -> StringCasts.format(TIMESTAMP).apply(Term.of(Sql.fill(moved, terms), TIMESTAMP)));
    }

    /** Multiplies or divides the count that holds an interval, rounding half up. */
    private ScalarCall scale(String operator, int intervalAt) {
        if (!Types.isInterval(call.type(intervalAt))) {
            throw call.mismatch("an interval and a number");
        }
        DataType type = Types.isDayTime(call.type(intervalAt)) ? DAY_TIME_INTERVAL : YEAR_MONTH_INTERVAL;
        DataType factor = call.number(1 - intervalAt);
        if (Types.isFloating(factor)) {
            String template = KernelSql.cast("round(CAST($0 AS DOUBLE) " + operator + " $1)", type);
            return call.as(placed(intervalAt, type, DOUBLE), type, template);
        }
        DecimalType count = Decimals.holding(BIGINT);
        DecimalArithmetic decimals = new DecimalArithmetic(count, Decimals.holding(factor), OnError.FAIL);
        return call.as(placed(intervalAt, type, factor), type, terms -> {
            Term scaled = decimals.inJava(operator, terms.get(0), terms.get(1), count);
            return Term.of(KernelSql.cast(scaled.sql(), type), type);
        });
    }

    private static List<DataType> placed(int position, DataType type, DataType other) {
        return position == 0 ? List.of(type, other) : List.of(other, type);
    }
}
