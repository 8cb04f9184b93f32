package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.DATE;
import static dev.pintail.protocol.type.Primitive.DAY_INTERVAL;
import static dev.pintail.protocol.type.Primitive.DAY_TIME_INTERVAL;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The function {@code sequence}, of integers, dates or timestamps. */
final class Sequences {
    private static final String ASTRAY =
            OnError.FAIL.raise(ErrorCode.INVALID_VALUE, "The step of a sequence must lead from its start to its end");

    private Sequences() {}

    static ScalarCall bind(Call call) {
        call.requireSize(2, 3);
        DataType type = call.first(2).commonType();
        if (Types.isDatetime(type) && call.type(0).equals(call.type(1))) {
            return ofTimes(call, type);
        }
        if (!call.types().stream().allMatch(Types::isInteger)) {
            throw call.unsupported("on " + Types.describe(call.types()));
        }
        type = call.commonType();
        return CollectionFunctions.typed(
                call,
                Collections.nCopies(call.size(), type),
                new ArrayType(type),
                series("$0", "$1", call.size() == 3 ? "$2" : towardsEnd(1)));
    }

    private static ScalarCall ofTimes(Call call, DataType type) {
        DataType step = call.size() == 3 ? call.type(2) : DAY_INTERVAL;
        List<DataType> parameters = call.types();
        String template;
        if (Types.isYearMonth(step)) {
            template = byMonths(type);
        } else if (type == DATE && step == DAY_INTERVAL) {
            String days = series(Datetimes.days("$0"), Datetimes.days("$1"), call.size() == 3 ? "$2" : towardsEnd(1));
            template = "list_transform(" + days + ", lambda part: " + Datetimes.fromDays("CAST(part AS INTEGER)") + ")";
        } else if (type != DATE && Types.isDayTime(step)) {
            parameters = List.of(type, type, DAY_TIME_INTERVAL).subList(0, call.size());
            String micros = series(
                    "epoch_us($0)", "epoch_us($1)", call.size() == 3 ? "$2" : towardsEnd(Datetimes.MICROS_PER_DAY));
            template = "list_transform(" + micros + ", lambda part: " + Datetimes.fromMicros("part", type) + ")";
        } else {
            throw call.unsupported("on " + Types.describe(call.types()));
        }
        return CollectionFunctions.typed(call, parameters, new ArrayType(type), template);
    }

    /** Each value is counted from the start, so that a short month does not pull the later ones back. */
    private static String byMonths(DataType type) {
        String start = Datetimes.local("$0", type);
        String months = series("0", "date_diff('month', " + start + ", " + Datetimes.local("$1", type) + ")", "$2");
        String moved = Datetimes.fromLocal("(" + start + " + to_months(CAST(part AS INTEGER)))", type);
        return """
                CASE WHEN ($2 >= 0 AND $0 > $1) OR ($2 <= 0 AND $0 < $1) THEN %s ELSE list_filter(list_transform(%s, \
                lambda part: %s), lambda part: part BETWEEN least($0, $1) AND greatest($0, $1)) END""".formatted(ASTRAY, months, moved);
    }

    private static String towardsEnd(long size) {
        return "(CASE WHEN $0 <= $1 THEN " + size + " ELSE -" + size + " END)";
    }

    private static String series(String start, String end, String step) {
        String checked = """
                CASE WHEN (%3$s >= 0 AND %1$s > %2$s) OR (%3$s <= 0 AND %1$s < %2$s) THEN %4$s \
                WHEN %3$s = 0 THEN 1 ELSE %3$s END""".formatted(start, end, step, ASTRAY);
        return Stream.of(start, end, checked)
                .map(bound -> KernelSql.cast(bound, BIGINT))
                .collect(Collectors.joining(", ", "generate_series(", ")"));
    }
}
