package dev.pintail.cli.display;

/** How results are printed. */
public enum Format {
    TABLE,
    CSV,
    JSON
}
