package dev.pintail.connectors.lines;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.text.Quoting;
import dev.pintail.connectors.text.RecordReader;
import dev.pintail.connectors.text.TextLayout;
import dev.pintail.connectors.text.TextReading;
import dev.pintail.connectors.text.TextRecord;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.table.Scan;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import java.util.function.Function;

/** Reads text files whose values are not just their lines of UTF-8. A copy has each value as a JSON string. */
record ValueReading(Scan scan) implements TextReading {
    static final String WHOLE_TEXT = "wholetext";

    @Override
    public TextLayout layout() {
        return TextLayout.of(Options.unchecked(scan.options())).replacingBadBytes();
    }

    boolean isWholeText() {
        return Options.unchecked(scan.options()).flag(WHOLE_TEXT);
    }

    @Override
    public Quoting quoting() {
        return Quoting.NONE;
    }

    @Override
    public Optional<Function<TextScanner.Batch, String>> directQuery() {
        return Optional.empty();
    }

    @Override
    public void rewrite(Passage passage, Writer copy) throws IOException {
        if (isWholeText()) {
            passage.text().transferTo(copy);
            return;
        }
        RecordReader lines = new RecordReader(passage.text(), layout(), Quoting.NONE);
        for (TextRecord line = lines.next(); line != null; line = lines.next()) {
            copy.append(Json.write(line.text())).append('\n');
        }
    }

    @Override
    public String queryOfCopies(TextScanner.Batch batch) {
        return isWholeText()
                ? Selects.of(scan, _ -> "content") + " FROM read_text(" + LocalFile.list(batch.files()) + ")"
                : Selects.of(scan, _ -> "(json ->> '$')") + " FROM read_json_objects(" + batch.arguments()
                        + ", format = 'newline_delimited')";
    }
}
