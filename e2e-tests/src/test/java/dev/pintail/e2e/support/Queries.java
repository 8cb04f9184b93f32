package dev.pintail.e2e.support;

/** Queries that the tests use for how they behave, whatever their answer. */
public final class Queries {
    /** Keeps its cores busy for hours, in little memory, before its one row. */
    public static final String ENDLESS = "SELECT max(a.id * b.id % 1000003) FROM range(40000000) a, range(1000000) b";

    /** Overflows in its last row, after millions of good ones. */
    public static final String LATE_OVERFLOW = "SELECT id + (9223372036854775807 - 2999998) AS n FROM range(3000000)";

    private Queries() {}
}
