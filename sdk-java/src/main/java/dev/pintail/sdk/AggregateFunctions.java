package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregate and window functions of {@link functions}. */
@SuppressWarnings("checkstyle:MethodName") // Spark's names.
abstract sealed class AggregateFunctions permits NumberFunctions {
    /** The number of values that are not null or, given {@code "*"}, of rows. */
    public static Column count(Column column) {
        return Column.call("count", column);
    }

    public static Column count(String column) {
        return count(functions.col(column));
    }

    public static Column countDistinct(Column column, Column... more) {
        return distinct("count", Arguments.of(column, more));
    }

    public static Column countDistinct(String column, String... more) {
        return distinct("count", List.of(Arguments.columns(column, more)));
    }

    public static Column count_distinct(Column column, Column... more) {
        return countDistinct(column, more);
    }

    public static Column approx_count_distinct(Column column) {
        return Column.call("approx_count_distinct", column);
    }

    public static Column approx_count_distinct(String column) {
        return approx_count_distinct(functions.col(column));
    }

    public static Column count_if(Column column) {
        return Column.call("count_if", column);
    }

    public static Column sum(Column column) {
        return Column.call("sum", column);
    }

    public static Column sum(String column) {
        return sum(functions.col(column));
    }

    public static Column sum_distinct(Column column) {
        return distinct("sum", List.of(column));
    }

    public static Column avg(Column column) {
        return Column.call("avg", column);
    }

    public static Column avg(String column) {
        return avg(functions.col(column));
    }

    public static Column mean(Column column) {
        return Column.call("avg", column);
    }

    public static Column mean(String column) {
        return mean(functions.col(column));
    }

    public static Column min(Column column) {
        return Column.call("min", column);
    }

    public static Column min(String column) {
        return min(functions.col(column));
    }

    public static Column max(Column column) {
        return Column.call("max", column);
    }

    public static Column max(String column) {
        return max(functions.col(column));
    }

    public static Column min_by(Column column, Column order) {
        return Column.call("min_by", column, order);
    }

    public static Column max_by(Column column, Column order) {
        return Column.call("max_by", column, order);
    }

    public static Column first(Column column) {
        return Column.call("first", column);
    }

    public static Column first(String column) {
        return first(functions.col(column));
    }

    public static Column first(Column column, boolean ignoreNulls) {
        return Column.call("first", column, ignoreNulls);
    }

    public static Column last(Column column) {
        return Column.call("last", column);
    }

    public static Column last(String column) {
        return last(functions.col(column));
    }

    public static Column last(Column column, boolean ignoreNulls) {
        return Column.call("last", column, ignoreNulls);
    }

    public static Column any_value(Column column) {
        return Column.call("any_value", column);
    }

    public static Column bool_and(Column column) {
        return Column.call("bool_and", column);
    }

    public static Column bool_or(Column column) {
        return Column.call("bool_or", column);
    }

    public static Column stddev(Column column) {
        return Column.call("stddev", column);
    }

    public static Column stddev(String column) {
        return stddev(functions.col(column));
    }

    public static Column stddev_pop(Column column) {
        return Column.call("stddev_pop", column);
    }

    public static Column stddev_pop(String column) {
        return stddev_pop(functions.col(column));
    }

    public static Column stddev_samp(Column column) {
        return Column.call("stddev_samp", column);
    }

    public static Column stddev_samp(String column) {
        return stddev_samp(functions.col(column));
    }

    public static Column variance(Column column) {
        return Column.call("variance", column);
    }

    public static Column variance(String column) {
        return variance(functions.col(column));
    }

    public static Column var_pop(Column column) {
        return Column.call("var_pop", column);
    }

    public static Column var_pop(String column) {
        return var_pop(functions.col(column));
    }

    public static Column var_samp(Column column) {
        return Column.call("var_samp", column);
    }

    public static Column var_samp(String column) {
        return var_samp(functions.col(column));
    }

    /** The values that are not null, in no fixed order. */
    public static Column collect_list(Column column) {
        return Column.call("collect_list", column);
    }

    public static Column collect_list(String column) {
        return collect_list(functions.col(column));
    }

    public static Column collect_set(Column column) {
        return Column.call("collect_set", column);
    }

    public static Column collect_set(String column) {
        return collect_set(functions.col(column));
    }

    /** In a rollup or cube, 1 if the row is a total over this key, and otherwise 0. */
    public static Column grouping(Column column) {
        return Column.call("grouping", column);
    }

    public static Column grouping(String column) {
        return grouping(functions.col(column));
    }

    /** The {@code grouping} of each key, as the bits of a number. */
    public static Column grouping_id(Column... keys) {
        return Column.call("grouping_id", (Object[]) keys);
    }

    public static Column row_number() {
        return Column.call("row_number");
    }

    public static Column rank() {
        return Column.call("rank");
    }

    public static Column dense_rank() {
        return Column.call("dense_rank");
    }

    public static Column percent_rank() {
        return Column.call("percent_rank");
    }

    public static Column cume_dist() {
        return Column.call("cume_dist");
    }

    public static Column ntile(int buckets) {
        return Column.call("ntile", buckets);
    }

    public static Column lag(Column column, int offset) {
        return Column.call("lag", column, offset);
    }

    public static Column lag(String column, int offset) {
        return lag(functions.col(column), offset);
    }

    public static Column lag(Column column, int offset, @Nullable Object fallback) {
        return Column.call("lag", column, offset, fallback);
    }

    public static Column lag(String column, int offset, @Nullable Object fallback) {
        return lag(functions.col(column), offset, fallback);
    }

    public static Column lead(Column column, int offset) {
        return Column.call("lead", column, offset);
    }

    public static Column lead(String column, int offset) {
        return lead(functions.col(column), offset);
    }

    public static Column lead(Column column, int offset, @Nullable Object fallback) {
        return Column.call("lead", column, offset, fallback);
    }

    public static Column lead(String column, int offset, @Nullable Object fallback) {
        return lead(functions.col(column), offset, fallback);
    }

    public static Column nth_value(Column column, int position) {
        return Column.call("nth_value", column, position);
    }

    public static Column percentile_approx(Column column, Column fraction, Column accuracy) {
        return Column.call("percentile_approx", column, fraction, accuracy);
    }

    public static Column approx_percentile(Column column, Column fraction, Column accuracy) {
        return Column.call("approx_percentile", column, fraction, accuracy);
    }

    public static Column percentile(Column column, Column fraction) {
        return Column.call("percentile", column, fraction);
    }

    public static Column median(Column column) {
        return Column.call("median", column);
    }

    public static Column mode(Column column) {
        return Column.call("mode", column);
    }

    public static Column try_sum(Column column) {
        return Column.call("try_sum", column);
    }

    public static Column try_avg(Column column) {
        return Column.call("try_avg", column);
    }

    public static Column histogram_numeric(Column column, Column bins) {
        return Column.call("histogram_numeric", column, bins);
    }

    public static Column hll_sketch_agg(Column column) {
        return Column.call("hll_sketch_agg", column);
    }

    public static Column hll_union_agg(Column column) {
        return Column.call("hll_union_agg", column);
    }

    public static Column hll_sketch_estimate(Column column) {
        return Column.call("hll_sketch_estimate", column);
    }

    public static Column theta_sketch_agg(Column column) {
        return Column.call("theta_sketch_agg", column);
    }

    public static Column theta_union_agg(Column column) {
        return Column.call("theta_union_agg", column);
    }

    public static Column theta_sketch_estimate(Column column) {
        return Column.call("theta_sketch_estimate", column);
    }

    private static Column distinct(String function, List<Column> columns) {
        return new Column(new Expression.Call(
                function, columns.stream().map(Column::value).toList(), true, null, null));
    }
}
