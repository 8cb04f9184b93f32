package dev.pintail.connectors.csv;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.SinkFormat;
import dev.pintail.connectors.text.TextOptions;
import dev.pintail.connectors.text.TextValues;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Writes CSV. A null is an empty field and an empty string is a pair of quotes, as in Spark. */
public final class CsvSink implements SinkFormat {
    private final CsvDialect dialect;
    private final TextOptions.Compression compression;

    public CsvSink(Map<String, String> given) {
        Options options = Options.ofWrite(
                "writing CSV",
                given,
                List.of("header", "sep", "delimiter", "quote", "escape", "nullValue", "compression", "encoding"));
        TextOptions.check(options);
        dialect = CsvDialect.of(options);
        compression = TextOptions.Compression.of(options);
        if (dialect.escape().isEmpty()) {
            throw options.invalid(dialect.quote().isEmpty() ? "quote" : "escape", "one character");
        }
    }

    @Override
    public boolean holds(DataType type) {
        return Schemas.isFlatText(type);
    }

    @Override
    public String select(List<Field> schema, IntFunction<String> value) {
        // A null on its own would be a blank line, which readers skip.
        boolean blankNulls = schema.size() == 1 && nullValue().isEmpty();
        return Selects.named(schema, column -> {
            String text =
                    TextValues.format(value.apply(column), schema.get(column).type());
            return blankNulls ? "coalesce(" + text + ", '')" : text;
        });
    }

    @Override
    public String copyOptions(List<Field> schema) {
        return dialect.kernelOptions().entrySet().stream()
                        .map(option -> option.getKey() + " " + option.getValue())
                        .collect(Collectors.joining(", ", "FORMAT csv, ", ", "))
                + "HEADER " + dialect.header() + ", NULLSTR " + KernelSql.string(nullValue()) + ", "
                + compression.copyOption();
    }

    @Override
    public String extension() {
        return PartName.extension(dialect) + compression.extension();
    }

    private String nullValue() {
        return dialect.nullValue().orElse("");
    }
}
