package dev.pintail.connectors.text;

import dev.pintail.storage.StoredFile;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.Optional;
import java.util.function.Function;

/**
 * How one scan reads its files. The kernel reads plain files as they are. Any other is first rewritten in Java, as a
 * local file that is plain. Rewriting also finds the line at fault when the kernel fails.
 */
public interface TextReading {
    TextLayout layout();

    Quoting quoting();

    /** Whether the query depends on {@link Hazard#LONG_NUMBER}, which is looked for only where nothing is quoted. */
    default boolean mindsLongNumbers() {
        return false;
    }

    /** The kernel's query of the user's own files, or nothing if it would not read them right. */
    Optional<Function<TextScanner.Batch, String>> directQuery();

    /**
     * Copies the records.
     *
     * @throws BadRecord for the first that fails the job
     */
    void rewrite(Passage passage, Writer copy) throws IOException;

    /** The kernel's query of such copies. */
    String queryOfCopies(TextScanner.Batch batch);

    /**
     * Some whole records of a file.
     *
     * @param offset where their bytes start
     * @param startsFile whether they are its first, where a header would be
     */
    record Passage(StoredFile file, long offset, boolean startsFile, Reader text) {}
}
