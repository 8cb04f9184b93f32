package dev.pintail.e2e.golden;

/**
 * How Pintail did on a query.
 *
 * @param cause a few words that like verdicts share
 * @param detail the whole message, or the difference
 */
record Verdict(GoldenQuery query, Grade grade, String cause, String detail) {
    enum Grade {
        /** It gave Spark's schema and rows, or failed as Spark did. */
        RIGHT,
        /** It gave a clean error, or needs a statement that did. */
        REFUSED,
        /** It gave another answer, and {@code open.txt} says why that is as good as Spark's. */
        OPEN,
        /** It gave another answer, or one where Spark fails. */
        WRONG,
        /** It failed, and did not blame the query. */
        FAULT
    }

    static Verdict right(GoldenQuery query) {
        return new Verdict(query, Grade.RIGHT, "", "");
    }
}
