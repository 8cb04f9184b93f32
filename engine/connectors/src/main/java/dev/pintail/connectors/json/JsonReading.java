package dev.pintail.connectors.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.text.BadRecord;
import dev.pintail.connectors.text.BadRecords;
import dev.pintail.connectors.text.Quoting;
import dev.pintail.connectors.text.RecordReader;
import dev.pintail.connectors.text.TextLayout;
import dev.pintail.connectors.text.TextReading;
import dev.pintail.connectors.text.TextRecord;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.connectors.text.ValueParser;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.type.Field;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** How a task reads JSON files: as lines if it can, and otherwise by copying each object to a line of its own. */
final class JsonReading implements TextReading {
    /** The option that has files read as a series of documents, whatever their lines. */
    static final String MULTI_LINE = "multiLine";

    /** Spark's options for text that is not quite JSON. */
    static final Map<String, JsonReadFeature> LENIENCIES = new TreeMap<>(Map.of(
            "allowComments", JsonReadFeature.ALLOW_JAVA_COMMENTS,
            "allowUnquotedFieldNames", JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
            "allowSingleQuotes", JsonReadFeature.ALLOW_SINGLE_QUOTES,
            "allowNumericLeadingZeros", JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
            "allowBackslashEscapingAnyCharacter", JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
            "allowUnquotedControlChars", JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS));

    private static final String NOT_A_LINE = "not a JSON object with distinct keys. JSON Lines has one whole object on"
            + " each line. For arrays, or objects on several lines, set the option multiLine";

    private final Scan scan;
    private final JsonScan kind;
    private final Options options;
    private final BadRecords badRecords;
    private final ValueParser values;
    private final JsonFactory json;

    JsonReading(Scan scan) {
        this.scan = scan;
        this.kind = JsonScan.of(scan.options());
        this.options = Options.unchecked(scan.options());
        this.badRecords = BadRecords.of(options, List.of());
        this.values = new ValueParser(scan.options());
        // A job fails on just the text that the kernel refuses, and records are set aside just as Spark does it.
        JsonFactoryBuilder builder = new JsonFactoryBuilder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(
                        badRecords.failJob()
                                ? JsonReadFeature.ALLOW_TRAILING_COMMA
                                : JsonReadFeature.ALLOW_SINGLE_QUOTES);
        LENIENCIES.forEach(
                (name, feature) -> options.text(name).ifPresent(_ -> builder.configure(feature, options.flag(name))));
        this.json = builder.build();
    }

    @Override
    public TextLayout layout() {
        return TextLayout.of(options).withAnyUsualEnding();
    }

    @Override
    public Quoting quoting() {
        return Quoting.NONE;
    }

    @Override
    public boolean mindsLongNumbers() {
        return kind == JsonScan.DECLARED && wanted().stream().anyMatch(JsonScan::holdsDecimals);
    }

    @Override
    public Optional<Function<TextScanner.Batch, String>> directQuery() {
        boolean plain = kind != JsonScan.SURVEY
                && layout().isPlain()
                && badRecords.failJob()
                && !options.flag(MULTI_LINE)
                && LENIENCIES.keySet().stream().noneMatch(options::flag)
                && (kind != JsonScan.DECLARED
                        || wanted().stream().map(Field::type).allMatch(values::leavesToKernel));
        return plain ? Optional.of(this::queryOfCopies) : Optional.empty();
    }

    @Override
    public String queryOfCopies(TextScanner.Batch batch) {
        return kind.query(scan, batch);
    }

    @Override
    public void rewrite(Passage passage, Writer copy) throws IOException {
        if (kind != JsonScan.SURVEY) {
            read(passage, object -> copy.append(object).append('\n'));
            return;
        }
        for (JsonShape.Finding finding : survey(passage).findings()) {
            copy.append(Json.write(finding)).append('\n');
        }
    }

    private JsonShape survey(Passage passage) throws IOException {
        JsonShape shape = new JsonShape();
        if (badRecords.failJob() && !options.flag(MULTI_LINE)) {
            // A bad line ends the job, so nothing has to be checked before it is counted in.
            forEachLine(passage, line -> {
                if (!addsOneObject(line.text(), shape)) {
                    throw new BadRecord(line.line(), NOT_A_LINE);
                }
            });
        } else {
            read(passage, object -> addsOneObject(object, shape));
        }
        return shape;
    }

    /** Adds the text to the shape, and says whether it was one object, or only a comment. */
    private boolean addsOneObject(String text, JsonShape shape) throws IOException {
        try (JsonParser parser = json.createParser(text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return !parser.hasCurrentToken();
            }
            shape.add(parser);
            return parser.nextToken() == null;
        } catch (JsonProcessingException malformed) {
            return false;
        }
    }

    /** Gives each row as an object on one line. */
    private void read(Passage passage, Taker<String> rows) throws IOException {
        if (options.flag(MULTI_LINE)) {
            copyDocuments(passage.text(), rows);
            return;
        }
        forEachLine(passage, line -> {
            for (String value : valuesIn(line)) {
                copy(value, line, rows);
            }
        });
    }

    private void forEachLine(Passage passage, Taker<TextRecord> taker) throws IOException {
        RecordReader lines = new RecordReader(passage.text(), layout(), Quoting.NONE);
        for (TextRecord line = lines.next(); line != null; line = lines.next()) {
            if (!line.text().isBlank()) {
                taker.take(line);
            }
        }
    }

    /** A line's objects. If it has anything else, the one value is empty. */
    private List<String> valuesIn(TextRecord line) throws IOException {
        List<String> found = new ArrayList<>();
        try (JsonParser parser = json.createParser(line.text())) {
            if (parser.nextToken() == JsonToken.START_ARRAY && !badRecords.failJob()) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    found.add(JsonValues.text(parser));
                }
            } else if (parser.hasCurrentToken()) {
                found.add(JsonValues.text(parser));
            }
            return parser.nextToken() == null && found.stream().allMatch(JsonReading::isObject) ? found : List.of("");
        } catch (JsonProcessingException malformed) {
            return List.of("");
        }
    }

    /** After a fault in a document's syntax there is no telling where the next record starts, so it fails the job. */
    private void copyDocuments(Reader text, Taker<String> rows) throws IOException {
        JsonParser parser = json.createParser(text);
        try (parser) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                boolean opens = token == JsonToken.START_ARRAY
                        && parser.getParsingContext().getParent().inRoot();
                if (!opens && token != JsonToken.END_ARRAY) {
                    long line = parser.currentTokenLocation().getLineNr();
                    String value = JsonValues.text(parser);
                    copy(value, new TextRecord(value, line, true), rows);
                }
            }
        } catch (JsonProcessingException e) {
            throw new BadRecord(
                    Objects.requireNonNullElseGet(e.getLocation(), parser::currentLocation)
                            .getLineNr(),
                    "not valid JSON: "
                            + e.getOriginalMessage()
                                    .replaceFirst("(?s)( \\((start marker|for |not recog)|: enable).*", ""));
        }
    }

    private void copy(String value, TextRecord source, Taker<String> rows) throws IOException {
        if (isObject(value) && kind != JsonScan.DECLARED) {
            rows.take(value);
            return;
        }
        JsonValues.Conformed row = isObject(value)
                ? JsonValues.conform(value, checked(), values)
                : JsonValues.Conformed.nothing(options.flag(MULTI_LINE) ? "not a JSON object" : NOT_A_LINE);
        if (badRecords.admit(source.line(), row.problem())) {
            if (row.problem() != null) {
                row.object().put(badRecords.column(), source.text());
            }
            rows.take(row.object().toString());
        }
    }

    /** Whether a record is bad must not depend on which columns a query reads. */
    private List<Field> checked() {
        return badRecords.failJob() ? wanted() : scan.schema();
    }

    private List<Field> wanted() {
        return scan.columns().stream().map(scan.schema()::get).toList();
    }

    private static boolean isObject(String value) {
        return value.startsWith("{");
    }

    @FunctionalInterface
    private interface Taker<T> {
        void take(T item) throws IOException;
    }
}
