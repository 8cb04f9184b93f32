package dev.pintail.protocol.table;

/** The cause of a failure to open a path that could be listed and holds no data file. For a registered folder, that is no mistake. */
public final class NoDataFiles extends Exception {
    private static final long serialVersionUID = 1;

    public NoDataFiles() {
        super("The listing is empty");
    }
}
