package dev.pintail.connectors.jdbc;

import dev.pintail.connectors.format.Options;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.table.Jdbc;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Divides a table among connections, as the options ask. */
final class Partitions {
    private static final List<String> OPTIONS =
            List.of("partitionColumn", "lowerBound", "upperBound", "numPartitions", Jdbc.PREDICATES);

    private static final int MOST = 10_000;

    private Partitions() {}

    /** Bounds decide only where the cuts are: the first and last partitions are open, and the first has the nulls. */
    static List<Condition> of(Options options, List<Column> columns) {
        if (Stream.of("partitionColumn", "lowerBound", "upperBound")
                .allMatch(name -> options.text(name).isEmpty())) {
            return predicates(options);
        }
        if (OPTIONS.stream().anyMatch(name -> options.text(name).isPresent() == name.equals(Jdbc.PREDICATES))) {
            throw Address.invalid(
                    "Give all of the options partitionColumn, lowerBound, upperBound and numPartitions, and no predicates beside them");
        }
        Column column = column(options, columns);
        Scale scale = Scale.of(column)
                .orElseThrow(() -> options.invalid("partitionColumn", "a column of numbers, dates or timestamps"));
        BigInteger lower = scale.read(options, "lowerBound");
        BigInteger span = scale.read(options, "upperBound").subtract(lower);
        if (span.signum() < 0) {
            throw options.invalid("upperBound", "at least lowerBound");
        }
        long wanted = options.number("numPartitions", 1);
        if (wanted < 1 || wanted > MOST) {
            throw options.invalid("numPartitions", "from 1 to " + MOST);
        }
        BigInteger count = span.min(BigInteger.valueOf(wanted));
        List<Condition> partitions = new ArrayList<>();
        Condition rest = Condition.ALWAYS;
        for (int next = 1; next < count.intValue(); next++) {
            String cut = scale.write.apply(
                    lower.add(span.multiply(BigInteger.valueOf(next)).divide(count))
                            .longValueExact());
            Condition below = Condition.compare(column, "<", cut, scale.type);
            partitions.add(
                    next == 1
                            ? Condition.any(List.of(below, Condition.isNull(column)))
                            : Condition.all(List.of(rest, below)));
            rest = Condition.compare(column, ">=", cut, scale.type);
        }
        partitions.add(rest);
        return partitions;
    }

    private static List<Condition> predicates(Options options) {
        String[] predicates;
        try {
            predicates = Json.read(options.text(Jdbc.PREDICATES).orElse("[\"true\"]"), String[].class);
        } catch (RuntimeException e) {
            throw options.invalid(Jdbc.PREDICATES, "a JSON array of strings");
        }
        if (predicates.length > MOST) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "A table may be read with at most " + MOST + " predicates");
        }
        return Stream.of(predicates).map(sql -> new Condition(sql, List.of())).toList();
    }

    private static Column column(Options options, List<Column> columns) {
        String name = options.text("partitionColumn").orElseThrow();
        return columns.stream()
                .filter(column -> column.field().name().equalsIgnoreCase(name)
                        || Link.quote(column.field().name()).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> options.invalid("partitionColumn", "one of the table's columns"));
    }

    /** Counts a column's values in whole steps. */
    private record Scale(String type, String expected, ToLongFunction<String> read, LongFunction<String> write) {
        private static final Scale NUMBERS = new Scale("bigint", "a whole number", Long::parseLong, Long::toString);

        static Optional<Scale> of(Column column) {
            return Optional.ofNullable(
                    switch (column.field().type()) {
                        case Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT, Primitive.FLOAT, Primitive.DOUBLE ->
                            NUMBERS;
                        case DecimalType _ -> NUMBERS;
                        case Primitive.DATE ->
                            new Scale(
                                    "date",
                                    "a date such as 2026-01-31",
                                    text -> LocalDate.parse(text).toEpochDay(),
                                    day -> LocalDate.ofEpochDay(day).toString());
                        case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                            !column.exact()
                                    ? null
                                    : new Scale(
                                            column.stored(),
                                            "a time such as 2026-01-31 23:59:59",
                                            Scale::seconds,
                                            second -> Instant.ofEpochSecond(second)
                                                    .toString());
                        default -> null;
                    });
        }

        BigInteger read(Options options, String name) {
            try {
                return BigInteger.valueOf(
                        read.applyAsLong(options.text(name).orElseThrow().strip()));
            } catch (NumberFormatException | DateTimeParseException e) {
                throw options.invalid(name, expected);
            }
        }

        private static long seconds(String text) {
            return LocalDateTime.parse(text.contains(":") ? text.replace(' ', 'T') : text + "T00:00")
                    .toEpochSecond(ZoneOffset.UTC);
        }
    }
}
