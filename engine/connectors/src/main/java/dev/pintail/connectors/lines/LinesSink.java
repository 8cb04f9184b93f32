package dev.pintail.connectors.lines;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.SinkFormat;
import dev.pintail.connectors.text.Compression;
import dev.pintail.connectors.text.TextLayout;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Writes one string column, a line for each value and with nothing escaped. As in Spark, a null is a blank line. */
public final class LinesSink implements SinkFormat {
    private final Compression compression;
    private final String lineEnd;

    public LinesSink(Map<String, String> given) {
        Options options = Options.ofWrite("writing text", given, List.of("lineSep", "compression", "encoding"));
        lineEnd = TextLayout.lineEndOfWrite(options);
        compression = Compression.of(options);
    }

    @Override
    public boolean holds(DataType type) {
        return type == Primitive.STRING;
    }

    @Override
    public void checkWidth(int columns) {
        if (columns != 1) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Text files hold one string column, not " + columns
                            + ". Join the columns with concat_ws, or write CSV");
        }
    }

    @Override
    public String select(List<Field> schema, IntFunction<String> value) {
        return "encode(concat(" + value.apply(0) + ", " + KernelSql.string(lineEnd) + "))";
    }

    @Override
    public String copyOptions(List<Field> schema) {
        return "FORMAT blob, " + compression.copyOption();
    }

    @Override
    public String extension() {
        return ".txt" + compression.extension();
    }
}
