package dev.pintail.connectors.text;

import dev.pintail.connectors.format.Options;
import dev.pintail.protocol.stage.KernelSql;
import java.util.Locale;

/** The options that CSV and JSON share. */
public final class TextOptions {
    private TextOptions() {}

    /** Refuses an encoding other than UTF-8, and any mode in which a bad row would not fail the job. */
    public static void check(Options options) {
        options.choice("encoding", "utf-8", "utf8");
        options.choice("mode", "failfast");
    }

    /** How a writer compresses its files. */
    public enum Compression {
        UNCOMPRESSED(""),
        GZIP(".gz");

        private final String extension;

        Compression(String extension) {
            this.extension = extension;
        }

        public static Compression of(Options options) {
            return options.choice("compression", "none", "uncompressed", "gzip").equals("gzip") ? GZIP : UNCOMPRESSED;
        }

        public String extension() {
            return extension;
        }

        public String copyOption() {
            return "COMPRESSION " + KernelSql.string(name().toLowerCase(Locale.ROOT));
        }
    }
}
