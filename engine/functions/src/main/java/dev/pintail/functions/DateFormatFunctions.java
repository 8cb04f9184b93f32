package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.DATE;
import static dev.pintail.protocol.type.Primitive.STRING;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP_NTZ;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import java.util.List;
import java.util.Optional;

/** Functions that read and write dates and timestamps by a pattern. */
final class DateFormatFunctions {
    private static final String DEFAULT_PATTERN = "'yyyy-MM-dd HH:mm:ss'";

    private DateFormatFunctions() {}

    static void define(Registry registry) {
        registry.callback(
                "write_by_pattern",
                List.of(BIGINT, STRING),
                STRING,
                values -> DatetimePattern.of((String) values.get(1)).format((long) values.get(0)));
        registry.callback(
                "read_by_pattern",
                List.of(STRING, STRING),
                BIGINT,
                values -> read(values)
                        .orElseThrow(() -> new PintailException(
                                ErrorCode.INVALID_VALUE,
                                Texts.quote((String) values.get(0)) + " does not match the pattern "
                                        + Texts.quote((String) values.get(1)))));
        // A bad pattern is an error even where a bad value is not.
        registry.callback(
                "try_read_by_pattern",
                List.of(STRING, STRING),
                BIGINT,
                values -> read(values).orElse(null));

        registry.sql("date_format", List.of(TIMESTAMP, STRING), STRING, "pintail_write_by_pattern(epoch_us($0), $1)");
        registry.sql(
                "from_unixtime",
                List.of(BIGINT),
                STRING,
                "pintail_write_by_pattern($0 * 1000000, " + DEFAULT_PATTERN + ")");
        registry.sql("from_unixtime", List.of(BIGINT, STRING), STRING, "pintail_write_by_pattern($0 * 1000000, $1)");
        registry.scalar("to_date", call -> convert(call, DATE, OnError.FAIL));
        registry.scalar("try_to_date", call -> convert(call, DATE, OnError.NULL));
        registry.scalar("to_timestamp_ntz", call -> {
            if (call.size() == 2
                    && call.text(1)
                            .filter(pattern -> !pattern.matches("(?s).*[VzOXxZ].*"))
                            .isEmpty()) {
                throw call.unsupported("with a pattern that has a zone or is not a literal");
            }
            return convert(call, TIMESTAMP_NTZ, OnError.FAIL);
        });
        registry.scalar("to_timestamp to_timestamp_ltz", call -> convert(call, TIMESTAMP, OnError.FAIL));
        registry.scalar("try_to_timestamp", call -> convert(call, TIMESTAMP, OnError.NULL));
        registry.scalar("unix_timestamp to_unix_timestamp", DateFormatFunctions::unixTimestamp);
    }

    private static Optional<Long> read(List<Object> values) {
        return DatetimePattern.of((String) values.get(1)).parse((String) values.get(0));
    }

    private static ScalarCall convert(Call call, DataType type, OnError onError) {
        call.requireSize(1, 2);
        DataType input = call.type(0);
        boolean castable = Types.isDatetime(input) || (type == TIMESTAMP && Types.isNumber(input) && call.size() == 1);
        List<DataType> parameters = call.parameters(1, castable ? input : STRING, STRING);
        Conversion conversion = Casts.conversion(parameters.getFirst(), type, onError);
        if (call.size() == 1) {
            return call.as(parameters, type, terms -> conversion.apply(terms.getFirst()));
        }
        if (castable) {
            String converted = conversion.apply(Term.of("$0", input)).sql();
            return call.as(parameters, type, "CASE WHEN $1 IS NOT NULL THEN " + converted + " END");
        }
        String parsed = Datetimes.fromMicros(onError.callback("read_by_pattern", "$0", "$1"), TIMESTAMP_NTZ);
        return call.as(parameters, type, Datetimes.fromLocal(parsed, type));
    }

    private static ScalarCall unixTimestamp(Call call) {
        call.requireSize(1, 2);
        boolean parses = !Types.isDatetime(call.type(0));
        List<DataType> parameters = call.parameters(1, parses ? STRING : call.type(0), STRING);
        String micros = parses
                ? OnError.FAIL.callback("read_by_pattern", "$0", call.size() == 2 ? "$1" : DEFAULT_PATTERN)
                : "epoch_us($0)";
        return call.as(parameters, BIGINT, "(" + micros + " // 1000000)");
    }
}
