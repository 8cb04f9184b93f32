package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.DOUBLE;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import java.util.List;

/** Variance and standard deviation, from a group's count, mean and sum of squared deviations. */
final class Variances {
    private static final DataType MOMENTS = new StructType(
            List.of(new Field("count", DOUBLE), new Field("mean", DOUBLE), new Field("squares", DOUBLE)));

    /** The kernel's own variance fails on an infinity, where its covariance gives NaN as Spark does. */
    private static final String GATHER = """
            CASE WHEN %1$s > 0 THEN {'count': CAST(%1$s AS DOUBLE), 'mean': %2$s, 'squares': %3$s * %1$s} END""";

    /**
     * For parts with counts n and means m, and the overall mean M, the squares between the parts are the sum of
     * n(m - M)^2. That equals the sum of (nm - nM)(m - c) for any c, which two covariances give in one pass, with none
     * of the cancellation that comes of subtracting squared means.
     */
    private static final String MERGE = """
            CASE WHEN count(%1$s) > 0 THEN {'count': sum(%1$s), 'mean': %4$s, 'squares': sum(%3$s) \
            + greatest(count(%1$s) * (covar_pop(%1$s * %2$s, %2$s) - %4$s * covar_pop(%1$s, %2$s)), 0)} END""";

    private static final Accumulator ACCUMULATOR =
            new Accumulators.Defined("moments", MOMENTS, Variances::gather, Variances::merge);

    private Variances() {}

    static void define(Registry registry) {
        String count = NestedCasts.field("$0", 0);
        String squares = NestedCasts.field("$0", 2);
        String population = "(" + squares + " / " + count + ")";
        String sample = "(" + squares + " / nullif(" + count + " - 1, 0))";
        define(registry, "var_pop", population);
        define(registry, "var_samp variance", sample);
        define(registry, "stddev_pop", "sqrt" + population);
        define(registry, "stddev_samp stddev std", "sqrt" + sample);
    }

    private static void define(Registry registry, String names, String template) {
        registry.aggregate(
                names, call -> Aggregates.finished(call, call.parameters(1, DOUBLE), ACCUMULATOR, DOUBLE, template));
    }

    private static Term gather(List<Term> arguments, Accumulator.Syntax syntax) {
        String value = arguments.getFirst().sql();
        return Term.of(
                GATHER.formatted(
                        syntax.call("count", value),
                        syntax.call("avg", value),
                        syntax.call("covar_pop", value + ", " + value)),
                MOMENTS);
    }

    private static Term merge(Term parts) {
        String count = NestedCasts.field(parts.sql(), 0);
        String mean = NestedCasts.field(parts.sql(), 1);
        String overallMean = "(sum(%1$s * %2$s) / sum(%1$s))".formatted(count, mean);
        return Term.of(MERGE.formatted(count, mean, NestedCasts.field(parts.sql(), 2), overallMean), MOMENTS);
    }
}
