package dev.pintail.connectors.csv;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.text.TextHead;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How a file's fields are marked.
 *
 * @param quote empty if fields are never quoted
 * @param nullValue the text that stands for null, even in quotes; an empty field that is not quoted always does
 */
record CsvDialect(String separator, String quote, String escape, boolean header, Optional<String> nullValue) {
    private static final int MAX_COLUMNS = 20_480;
    private static final int SAMPLE_RECORDS = 200;

    /** Reads Spark's options, with Spark's defaults. */
    static CsvDialect of(Options options) {
        String name = options.text("sep").isPresent() ? "sep" : "delimiter";
        String separator = options.text(name).orElse(",").replace("\\t", "\t");
        if (!separator.matches("[^\r\n\0]+") || separator.getBytes(StandardCharsets.UTF_8).length > 4) {
            throw options.invalid(name, "one to four bytes on one line");
        }
        String quote = character(options, "quote", "\"");
        return new CsvDialect(
                separator,
                quote,
                quote.isEmpty() ? "" : character(options, "escape", "\\"),
                options.flag("header"),
                Optional.of(options.text("nullValue").orElse("")));
    }

    /** As {@link #of(Options)}, but with the escape that the file shows, if the options leave that to the default. */
    static CsvDialect of(Options options, TextHead head) {
        CsvDialect given = of(options);
        return options.text("escape").isPresent() || !given.quote.equals("\"")
                ? given
                : new CsvDialect(
                        given.separator, given.quote, Escapes.of(head, given.separator), given.header, given.nullValue);
    }

    private static String character(Options options, String name, String byDefault) {
        String value = options.text(name).orElse(byDefault).replace("\0", "");
        if (!value.matches("\\p{Graph}?")) {
            throw options.invalid(name, "one ASCII character, or empty");
        }
        return value;
    }

    CsvDialect withHeader() {
        return new CsvDialect(separator, quote, escape, true, nullValue);
    }

    /** The options that the kernel's reader and writer share, as name and SQL value. */
    Map<String, String> kernelOptions() {
        return new TreeMap<>(Map.of(
                "delim",
                KernelSql.string(separator),
                "quote",
                KernelSql.string(quote),
                "escape",
                KernelSql.string(escape)));
    }

    /** The first few whole records. */
    List<List<String>> records(TextHead head) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(separator);
        settings.getFormat().setQuote((quote + '\0').charAt(0));
        settings.getFormat().setQuoteEscape((escape + '\0').charAt(0));
        settings.setLineSeparatorDetectionEnabled(true);
        settings.setCommentProcessingEnabled(false);
        settings.setReadInputOnSeparateThread(false);
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(MAX_COLUMNS);
        settings.setNumberOfRecordsToRead(SAMPLE_RECORDS);
        settings.setInputBufferSize(16 << 10);
        settings.trimValues(false);
        settings.setNullValue("");
        settings.setEmptyValue("");
        try {
            List<List<String>> records = new CsvParser(settings)
                    .parseAll(new StringReader(head.text())).stream()
                            .map(List::of)
                            .toList();
            if (!head.whole() && records.size() < 2) {
                throw tooLarge(head);
            }
            return head.whole() ? records : records.subList(0, records.size() - 1);
        } catch (TextParsingException e) {
            throw tooLarge(head);
        }
    }

    private static PintailException tooLarge(TextHead head) {
        return new PintailException(
                ErrorCode.LIMIT_EXCEEDED,
                head.file().location() + " starts with a record of over 1 MiB or " + MAX_COLUMNS
                        + " fields, or with an unclosed quote");
    }
}
