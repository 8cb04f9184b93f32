package dev.pintail.planner.estimate;

import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;

/** The likely rows of a join. */
public final class JoinSize {
    private JoinSize() {}

    /** How many values two key columns are drawn from. */
    public static double sharedDomain(Estimate.Column left, Estimate.Column right) {
        // Over the same range, one is likely a foreign key to the other, and has no values that the other lacks.
        double ratio = left.span().orElse(Double.NaN) / right.span().orElse(Double.NaN);
        return ratio > 0.5 && ratio < 2
                ? Math.min(left.domain(), right.domain())
                : Math.max(left.domain(), right.domain());
    }

    /**
     * The rows of a join whose keys have these shared domains.
     *
     * @param rest the share of matches that the rest of the condition keeps
     */
    public static double rows(JoinRelType type, double left, double right, List<Double> domains, double rest) {
        double widest = domains.stream().reduce(1.0, Math::max);
        double independent = domains.stream().reduce(1.0, (a, b) -> a * b);
        // The parts of a compound key are rarely independent: together they tend to be a key of the smaller side.
        double matchesPerRow = right / Math.max(widest, Math.min(independent, Math.min(left, right))) * rest;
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
