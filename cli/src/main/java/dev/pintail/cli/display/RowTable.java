package dev.pintail.cli.display;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import dev.pintail.cli.terminal.Output;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Shows a result as a table. It reads the service's CSV, so every value is spelled as Spark spells it. */
final class RowTable {
    private static final Set<DataType> NUMBERS = Set.of(
            Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT, Primitive.FLOAT, Primitive.DOUBLE);

    private RowTable() {}

    static void print(Outcome.Rows result, InputStream csv, Output output) throws IOException {
        Table table = new Table(result.schema().stream().map(RowTable::column).toList(), output);
        CsvFactory factory = CsvFactory.builder()
                .enable(CsvParser.Feature.EMPTY_UNQUOTED_STRING_AS_NULL)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
        try (JsonParser parser = factory.createParser(new InputStreamReader(csv, StandardCharsets.UTF_8))) {
            parser.nextToken();
            parser.skipChildren(); // the header
            while (parser.nextToken() == JsonToken.START_ARRAY) {
                List<String> row = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    row.add(parser.hasToken(JsonToken.VALUE_NULL) ? "NULL" : parser.getText());
                }
                table.add(row);
            }
        }
        table.flush();
        output.println("(" + Text.count(result.rows(), "row") + ")");
    }

    private static Table.Column column(Field field) {
        boolean number = field.type() instanceof DecimalType || NUMBERS.contains(field.type());
        return number ? Table.Column.right(field.name()) : Table.Column.left(field.name());
    }
}
