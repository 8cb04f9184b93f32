package dev.pintail.controlplane.result;

import java.util.Locale;

/** A form in which a result can be fetched. */
public enum ResultFormat {
    JSON("application/x-ndjson"),
    ARROW("application/vnd.apache.arrow.stream"),
    CSV("text/csv"),
    /** CSV in which no text can be taken for a formula. */
    SPREADSHEET("text/csv");

    private final String mediaType;

    ResultFormat(String mediaType) {
        this.mediaType = mediaType;
    }

    public String mediaType() {
        return mediaType;
    }

    /** The name that users write. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
