package dev.pintail.connectors.csv;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import dev.pintail.connectors.text.BadRecord;
import dev.pintail.connectors.text.RecordReader;
import dev.pintail.connectors.text.TextHead;
import dev.pintail.connectors.text.TextReading;
import dev.pintail.connectors.text.TextRecord;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads records, a header included, with Spark's parser for their fields. It passes over lines that are not records. */
final class CsvRecords {
    private static final int MAX_COLUMNS = 20_480;
    private static final int SAMPLE_RECORDS = 200;

    /** The parser is given one record at a time, so it must take no character for a line ending. */
    private static final char NO_LINE_END = '\uFFFE';

    private final RecordReader records;
    private final CsvParser parser;
    private final String separator;
    private final String comment;
    private final long skippedLines;
    private final boolean startsFile;
    private final Deque<TextRecord> pending = new ArrayDeque<>();

    private CsvRecords(CsvDialect dialect, Reader text, long skippedLines, boolean startsFile) {
        this.records = new RecordReader(text, dialect.layout(), dialect.quoting());
        this.parser = parser(dialect);
        this.separator = dialect.separator();
        this.comment = dialect.quoting().comment();
        this.skippedLines = skippedLines;
        this.startsFile = startsFile;
    }

    static CsvRecords of(CsvDialect dialect, TextReading.Passage passage) {
        return new CsvRecords(
                dialect, passage.text(), passage.startsFile() ? dialect.skippedLines() : 0, passage.startsFile());
    }

    /** The first few whole records of a file, if it has any. */
    static List<CsvRecord> sample(CsvDialect dialect, TextHead head) {
        return sample(dialect, head, SAMPLE_RECORDS);
    }

    static Optional<CsvRecord> first(CsvDialect dialect, TextHead head) {
        return sample(dialect, head, 2).stream().findFirst();
    }

    private static List<CsvRecord> sample(CsvDialect dialect, TextHead head, int most) {
        CsvRecords records = of(dialect, new TextReading.Passage(head.file(), 0, true, new StringReader(head.text())));
        List<CsvRecord> sample = new ArrayList<>();
        try {
            for (CsvRecord record = records.next(); record != null && sample.size() < most; record = records.next()) {
                sample.add(record);
            }
            if (!head.whole() && sample.size() < 2) {
                throw new PintailException(
                        ErrorCode.LIMIT_EXCEEDED,
                        head.file().location() + " starts with a record of over 1 MiB, or with an unclosed quote");
            }
            return head.whole() ? sample : sample.subList(0, sample.size() - 1);
        } catch (BadRecord bad) {
            throw bad.failure(head.file(), 0);
        }
    }

    private static CsvParser parser(CsvDialect dialect) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(dialect.separator());
        settings.getFormat().setQuote((dialect.quote() + '\0').charAt(0));
        settings.getFormat().setQuoteEscape((dialect.escape() + '\0').charAt(0));
        settings.getFormat().setLineSeparator(String.valueOf(NO_LINE_END));
        settings.getFormat().setNormalizedNewline(NO_LINE_END);
        settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.STOP_AT_DELIMITER);
        settings.setCommentProcessingEnabled(false);
        settings.setReadInputOnSeparateThread(false);
        settings.setSkipBitsAsWhitespace(false);
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(MAX_COLUMNS);
        settings.setInputBufferSize(16 << 10);
        settings.setIgnoreLeadingWhitespaces(dialect.options().flag("ignoreLeadingWhiteSpace"));
        settings.setIgnoreTrailingWhitespaces(dialect.options().flag("ignoreTrailingWhiteSpace"));
        settings.setEmptyValue(dialect.options().text("emptyValue").orElse(""));
        return new CsvParser(settings);
    }

    /** Null after the last. */
    @Nullable
    CsvRecord next() {
        TextRecord record = read();
        while (record != null && isPassedOver(record)) {
            record = read();
        }
        return record == null ? null : new CsvRecord(record, fields(record));
    }

    private List<@Nullable String> fields(TextRecord record) {
        if (record.text().indexOf(NO_LINE_END) >= 0) {
            throw new BadRecord(record.line(), "the record holds U+FFFE, which is not a character");
        }
        try {
            // With a longer separator, the parser doubles a last quote that is only text unless a line ending follows.
            String text = separator.length() > 1 && record.wellQuoted() ? record.text() + NO_LINE_END : record.text();
            return Arrays.asList(Objects.requireNonNullElse(parser.parseLine(text), new String[1]));
        } catch (TextParsingException e) {
            throw new BadRecord(record.line(), "the record has over " + MAX_COLUMNS + " fields");
        }
    }

    /** Whether a line is nothing but spaces, or the mark with which DOS ends a file. */
    static boolean isBlank(String line) {
        return line.chars().allMatch(character -> character == ' ' || character == '\t' || character == '\u001A');
    }

    private boolean isPassedOver(TextRecord record) {
        String text = record.text();
        return record.line() <= skippedLines
                || (isBlank(text) && !text.contains(separator))
                || (!comment.isEmpty() && text.startsWith(comment))
                || (startsFile
                        && record.line() == 1
                        && CsvDialect.statedSeparator(text).isPresent());
    }

    /** A quote that is never closed spoils its own line, and not those that follow. */
    private @Nullable TextRecord read() {
        TextRecord record = pending.isEmpty() ? records.next() : null;
        if (record == null || record.wellQuoted()) {
            return record == null ? pending.poll() : record;
        }
        long line = record.line();
        for (String text : record.text().lines().toList()) {
            pending.add(new TextRecord(text, line, line > record.line() && records.isWellQuoted(text)));
            line++;
        }
        return pending.poll();
    }
}
