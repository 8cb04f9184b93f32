package dev.pintail.controlplane.result;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.pintail.protocol.type.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object a line, with every column in order. */
final class JsonLinesWriter implements RowWriter {
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .rootValueSeparator("")
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .enable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private final List<SerializedString> keys;
    private final JsonGenerator json;

    JsonLinesWriter(List<Field> schema, OutputStream out) throws IOException {
        this.keys = DistinctNames.of(schema).stream().map(SerializedString::new).toList();
        this.json = FACTORY.createGenerator(out);
    }

    @Override
    public void write(List<Column> columns, int row) throws IOException {
        json.writeStartObject();
        for (int position = 0; position < columns.size(); position++) {
            json.writeFieldName(keys.get(position));
            write(columns.get(position).value(row));
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    @Override
    public void flush() throws IOException {
        json.flush();
    }

    private void write(@Nullable Object value) throws IOException {
        switch (value) {
            case List<?> elements -> {
                json.writeStartArray();
                for (Object element : elements) {
                    write(element);
                }
                json.writeEndArray();
            }
            case Column.Struct(var names, var values) -> writeObject(names, values);
            case Column.Entries(var names, var values) -> writeObject(names, values);
            case null, default -> json.writeObject(value);
        }
    }

    private void writeObject(List<?> names, List<?> values) throws IOException {
        json.writeStartObject();
        for (int index = 0; index < names.size(); index++) {
            Object name = names.get(index);
            // Base64, as for a binary value: two keys that are not UTF-8 could otherwise become one.
            json.writeFieldName(
                    name instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : SparkText.of(name));
            write(values.get(index));
        }
        json.writeEndObject();
    }
}
