package dev.pintail.connectors.jdbc;

import dev.pintail.connectors.format.RowWriter;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams one attempt's rows into the staging table, in the text format of COPY. With no rows it makes no connection. */
final class Load implements RowWriter {
    private static final int BUFFERED_CHARACTERS = 1 << 16;
    private static final DateTimeFormatter DAY = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 10, SignStyle.NOT_NEGATIVE)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT);

    private final JdbcWrite write;
    private final String tag;
    private final Link link;
    private final StringBuilder lines = new StringBuilder();
    private @Nullable CopyIn copy;

    Load(JdbcWrite write, String tag, Link link) {
        this.write = write;
        this.tag = tag;
        this.link = link;
    }

    @Override
    public void write(@Nullable Object[] row) {
        lines.append(tag);
        for (int column = 0; column < row.length; column++) {
            Object value = row[column];
            lines.append('\t')
                    .append(
                            value == null
                                    ? "\\N"
                                    : escaped(text(
                                            value, write.schema().get(column).type())));
        }
        lines.append('\n');
        if (lines.length() >= BUFFERED_CHARACTERS) {
            send();
        }
    }

    @Override
    public void finish() {
        if (!lines.isEmpty()) {
            send();
        }
        try {
            if (copy != null) {
                copy.endCopy();
                link.connection().commit();
            }
        } catch (SQLException e) {
            throw link.failure(e);
        }
    }

    @Override
    public void cancel() {
        link.cancel();
    }

    @Override
    public void close() {
        link.close();
    }

    private void send() {
        try {
            if (copy == null) {
                String staging = Target.of(write, link).staging();
                copy = link.connection()
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("COPY " + staging + " FROM STDIN");
            }
            byte[] bytes = lines.toString().getBytes(StandardCharsets.UTF_8);
            copy.writeToCopy(bytes, 0, bytes.length);
            lines.setLength(0);
        } catch (SQLException e) {
            throw link.failure(e);
        }
    }

    private static String escaped(String text) {
        return text.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }

    private static String text(Object value, DataType type) {
        return switch (type) {
            case Primitive.STRING -> new String((byte[]) value, StandardCharsets.UTF_8);
            case Primitive.BINARY -> "\\x" + HexFormat.of().formatHex((byte[]) value);
            case Primitive.FLOAT -> Float.toString(((Double) value).floatValue());
            case Primitive.DATE -> dated(LocalDate.ofEpochDay((Long) value), "");
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> {
                OffsetDateTime time =
                        Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
                yield dated(time.toLocalDate(), " " + time.toLocalTime() + "+00");
            }
            case ArrayType array ->
                Arrays.stream((Object[]) value)
                        .map(element -> element == null
                                ? "NULL"
                                : '"'
                                        + text(element, array.element())
                                                .replace("\\", "\\\\")
                                                .replace("\"", "\\\"")
                                        + '"')
                        .collect(Collectors.joining(",", "{", "}"));
            default -> value.toString();
        };
    }

    private static String dated(LocalDate day, String time) {
        return DAY.format(day) + time + (day.getYear() < 1 ? " BC" : "");
    }
}
