package dev.pintail.connectors.csv;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.SinkFormat;
import dev.pintail.connectors.text.Compression;
import dev.pintail.connectors.text.TextLayout;
import dev.pintail.connectors.text.ValueWriter;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes CSV. A null is an empty field and an empty string is a pair of quotes, as in Spark. */
public final class CsvSink implements SinkFormat {
    private static final List<String> OPTIONS = Stream.concat(
                    Stream.of(
                            "header",
                            "sep",
                            "delimiter",
                            "quote",
                            "escape",
                            "quoteAll",
                            "nullValue",
                            "emptyValue",
                            "ignoreLeadingWhiteSpace",
                            "ignoreTrailingWhiteSpace",
                            "lineSep",
                            "compression",
                            "encoding"),
                    ValueWriter.OPTIONS.stream())
            .toList();

    private final Options options;
    private final CsvDialect dialect;
    private final Compression compression;
    private final ValueWriter values;
    private final String lineEnd;
    private final boolean quotesAll;

    public CsvSink(Map<String, String> given) {
        options = Options.ofWrite("writing CSV", given, OPTIONS);
        dialect = CsvDialect.of(options, given);
        compression = Compression.of(options);
        values = new ValueWriter(given);
        lineEnd = TextLayout.lineEndOfWrite(options);
        quotesAll = options.flag("quoteAll");
        if (dialect.escape().isEmpty()) {
            throw options.invalid(dialect.quote().isEmpty() ? "quote" : "escape", "one character");
        }
        if (!lineEnd.matches("\r?\n|\r")) {
            throw options.invalid("lineSep", "LF, CRLF or CR");
        }
        if (emptyValue().equals(Optional.of("")) && !nullValue().isEmpty() && !quotesAll) {
            throw options.invalid("emptyValue", "some text, if nullValue is");
        }
    }

    @Override
    public boolean holds(DataType type) {
        return Schemas.isFlatText(type);
    }

    @Override
    public String select(List<Field> schema, IntFunction<String> value) {
        // A null on its own would be a blank line, which readers skip.
        boolean quotesNulls = quotesAll || (schema.size() == 1 && nullValue().isEmpty());
        return Selects.named(schema, column -> {
            DataType type = schema.get(column).type();
            String text =
                    type == Primitive.STRING ? string(value.apply(column)) : values.text(value.apply(column), type);
            return quotesNulls ? "coalesce(" + text + ", " + KernelSql.string(nullValue()) + ")" : text;
        });
    }

    private String string(String value) {
        String text = value;
        if (options.flag("ignoreLeadingWhiteSpace")) {
            text = "regexp_replace(" + text + ", '^[\\x00- ]+', '')";
        }
        if (options.flag("ignoreTrailingWhiteSpace")) {
            text = "regexp_replace(" + text + ", '[\\x00- ]+$', '')";
        }
        String trimmed = text;
        // The kernel quotes an empty string, and writes nothing only for a null.
        return emptyValue()
                .map(mark -> "if(%1$s = '', %2$s, %1$s)"
                        .formatted(trimmed, mark.isEmpty() && !quotesAll ? "NULL" : KernelSql.string(mark)))
                .orElse(trimmed);
    }

    @Override
    public String copyOptions(List<Field> schema) {
        return dialect.kernelOptions().entrySet().stream()
                        .map(option -> option.getKey() + " " + option.getValue())
                        .collect(Collectors.joining(", ", "FORMAT csv, ", ", "))
                + "HEADER " + dialect.header() + ", NULLSTR " + KernelSql.string(nullValue())
                + ", NEW_LINE " + KernelSql.string(lineEnd) + (quotesAll ? ", FORCE_QUOTE *, " : ", ")
                + compression.copyOption();
    }

    @Override
    public String extension() {
        return PartName.extension(dialect) + compression.extension();
    }

    private String nullValue() {
        return dialect.nullValue().orElse("");
    }

    /** What stands for an empty string, unless that is a pair of quotes. */
    private Optional<String> emptyValue() {
        return options.text("emptyValue")
                .filter(mark -> !mark.equals(dialect.quote().repeat(2)));
    }
}
