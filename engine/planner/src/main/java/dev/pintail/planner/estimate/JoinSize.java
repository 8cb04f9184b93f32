package dev.pintail.planner.estimate;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.JoinRelType;

/** The likely rows of a join. */
public final class JoinSize {
    private JoinSize() {}

    /** How many values two key columns are drawn from. */
    public static double sharedDomain(Estimate.Column left, Estimate.Column right) {
        // Both are likely to have been filtered to the same value.
        if (left.distinct() == 1 && right.distinct() == 1) {
            return 1;
        }
        Estimate.Column fewer = left.domain() < right.domain() ? left : right;
        Estimate.Column more = left.domain() < right.domain() ? right : left;
        double ratio = fewer.span().orElse(Double.NaN) / more.span().orElse(Double.NaN);
        if (ratio > 0.5 && ratio < 2) {
            // Over the same range, one is likely a foreign key to the other, and has no values that the other lacks.
            return more.isKey()
                            && !fewer.isKey()
                            && more.source().rows() < fewer.source().rows()
                    ? more.domain()
                    : fewer.domain();
        }
        // A calendar covers far more days than the facts do, and those who pick a few of them pick days that have
        // facts.
        double covered = Math.max(fewer.domain(), more.domain() * ratio);
        return ratio <= 0.5 && more.isKey() && more.distinct() <= 2 * covered ? covered : more.domain();
    }

    /** How many values a foreign key may have, given both its own column and the key that it is joined to. */
    public static double sharedValues(Estimate.Column left, Estimate.Column right) {
        return Math.min(
                sharedDomain(left, right),
                Math.min(left.span().orElse(Double.MAX_VALUE), right.span().orElse(Double.MAX_VALUE)) + 1);
    }

    /** The rows of the smaller of the two tables that the sides' key columns come from, before any were filtered out. */
    public static double keyedRows(Stream<Estimate.Column> left, Stream<Estimate.Column> right) {
        return Math.min(sourceRows(left), sourceRows(right));
    }

    private static double sourceRows(Stream<Estimate.Column> columns) {
        return columns.map(Estimate.Column::source)
                .filter(source -> !source.equals(Estimate.Source.UNKNOWN))
                .mapToDouble(Estimate.Source::rows)
                .max()
                .orElse(0);
    }

    /**
     * The rows of a join whose keys have these shared domains.
     *
     * @param keyed the {@link #keyedRows} of a compound key
     * @param rest the share of matches that the rest of the condition keeps
     */
    public static double rows(
            JoinRelType type, double left, double right, List<Double> domains, double keyed, double rest) {
        double widest = domains.stream().reduce(1.0, Math::max);
        double independent = domains.stream().reduce(1.0, (a, b) -> a * b);
        // The parts of a compound key are rarely independent: together they tend to be a key of the smaller table.
        double matchesPerRow =
                right / Math.max(widest, Math.min(independent, Math.max(keyed, Math.min(left, right)))) * rest;
        double matched = Math.min(1, right / Math.max(widest, Math.min(independent, left)) * rest);
        return Math.max(
                1,
                switch (type) {
                    case SEMI -> left * matched;
                    case ANTI -> left * (1 - matched / 2);
                    case LEFT -> left * Math.max(1, matchesPerRow);
                    case FULL -> Math.max(left + right, left * matchesPerRow);
                    default -> left * matchesPerRow;
                });
    }
}
