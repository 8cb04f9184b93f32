package dev.pintail.connectors.csv;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.connectors.text.TextValues;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Map;

/** Finds out whether large files may be cut into chunks, which they may not if a cut is a line break inside quotes. */
final class CsvCuts {
    private static final Map<String, String> WHOLE_CHUNKS = Map.of("reading", "chunks");

    private CsvCuts() {}

    /** The chunks, if each ends outside quotes, and otherwise whole files. */
    static List<Split> safe(List<Split> chunks, CsvDialect dialect, Probe probe) {
        List<Split> beforeCuts = chunks.stream()
                .filter(chunk -> chunk.to() < chunk.fileSize().bytes())
                .toList();
        if (beforeCuts.isEmpty() || dialect.quote().isEmpty()) {
            return chunks;
        }
        TextTable contents = new TextTable(
                "csv", WHOLE_CHUNKS, List.of(new Field("content", Primitive.BINARY)), beforeCuts.size(), beforeCuts);
        String unclosed = "SELECT 'unclosed' AS c0 FROM %s WHERE %s IS NOT TRUE"
                .formatted(KernelSql.input(0), TextValues.matches("try(decode(c0))", closedQuotes(dialect)));
        return contents.probe(probe, unclosed, 1).isEmpty() ? chunks : Splits.merge(chunks);
    }

    /** Whether a scan is that of {@link #safe}, with one row for each chunk. */
    static boolean isChecking(Scan scan) {
        return scan.options().equals(WHOLE_CHUNKS);
    }

    static String query(Scan scan, TextScanner.Batch batch) {
        return Selects.of(scan, _ -> "content") + " FROM read_blob(" + LocalFile.list(batch.files()) + ")";
    }

    /** A doubled quote needs no rule of its own, since it closes the field and opens it again. */
    private static String closedQuotes(CsvDialect dialect) {
        String quote = literal(dialect.quote());
        String inside = dialect.escape().isEmpty() || dialect.escape().equals(dialect.quote())
                ? "[^" + quote + "]"
                : "[^%1$s%2$s]|%2$s.".formatted(quote, literal(dialect.escape()));
        return "(?s)(?:[^%1$s]|%1$s(?:%2$s)*%1$s)*".formatted(quote, inside);
    }

    private static String literal(String character) {
        return "\\x{" + Integer.toHexString(character.charAt(0)) + "}";
    }
}
