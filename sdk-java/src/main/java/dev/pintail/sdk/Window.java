package dev.pintail.sdk;

/** Starts a {@link WindowSpec}, and names the ends of frames. */
public final class Window {
    private Window() {}

    public static WindowSpec partitionBy(Column... keys) {
        return WindowSpec.ALL_ROWS.partitionBy(keys);
    }

    public static WindowSpec partitionBy(String key, String... more) {
        return WindowSpec.ALL_ROWS.partitionBy(key, more);
    }

    public static WindowSpec orderBy(Column... keys) {
        return WindowSpec.ALL_ROWS.orderBy(keys);
    }

    public static WindowSpec orderBy(String key, String... more) {
        return WindowSpec.ALL_ROWS.orderBy(key, more);
    }

    public static long unboundedPreceding() {
        return Long.MIN_VALUE;
    }

    public static long unboundedFollowing() {
        return Long.MAX_VALUE;
    }

    public static long currentRow() {
        return 0;
    }
}
