package dev.pintail.connectors.text;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.StoredFile;

/** What is wrong at a line of some text. Whoever knows where that text lies in which file reports it. */
public final class BadRecord extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long line;

    public BadRecord(long line, String problem) {
        super(problem);
        this.line = line;
    }

    /** The place and the problem, given how many of the file's lines come before the text. */
    String in(StoredFile file, long linesBefore) {
        return file.location() + ", line " + (linesBefore + line) + ": " + getMessage();
    }

    /** The job's failure. */
    public PintailException failure(StoredFile file, long linesBefore) {
        return new PintailException(ErrorCode.BAD_FILE, "Cannot read " + in(file, linesBefore), this);
    }
}
