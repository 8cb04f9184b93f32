package dev.pintail.benchmarks.programs;

import java.nio.file.Path;
import java.util.Locale;

/** A generated data set. */
public enum Input {
    /** Lines of words. */
    TEXT("bytes of text"),
    /** Parquet files of {@link Sale}s. */
    SALES("sales"),
    /** The same, with fewer rows. */
    RECENT_SALES("recent sales"),
    /** Parquet files with each {@link Customer} that a sale can name. */
    CUSTOMERS("customers");

    private final String unit;

    Input(String unit) {
        this.unit = unit;
    }

    /** What its size counts. */
    public String unit() {
        return unit;
    }

    /** Its folder, within one that holds all the inputs at one size. */
    public String in(Path data) {
        return data.resolve(name().toLowerCase(Locale.ROOT)).toString();
    }
}
