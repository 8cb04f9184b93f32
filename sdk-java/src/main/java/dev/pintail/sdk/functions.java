package dev.pintail.sdk;

import dev.pintail.protocol.type.DataType;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.function.Function0;
import dev.pintail.sdk.function.Function2;
import dev.pintail.sdk.function.Function3;
import dev.pintail.sdk.function.Function4;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Spark's functions of columns, under Spark's names, for {@code import static dev.pintail.sdk.functions.*}. Each means what
 * the SQL function of its name does. {@link #call_function} and {@link #expr} reach any that has no method here.
 */
@SuppressWarnings({"checkstyle:MethodName", "checkstyle:TypeName"}) // Spark's names.
public final class functions extends DocumentFunctions {
    private functions() {}

    /** A column by name, such as {@code price}, {@code alias.price}, {@code address.city} or {@code *}. Backticks quote a dot. */
    public static Column col(String name) {
        return new Column(Expressions.named(name));
    }

    public static Column column(String name) {
        return col(name);
    }

    /** A constant, whose type follows from its class. */
    public static Column lit(@Nullable Object value) {
        return Column.of(value);
    }

    /** For {@link DataFrameWriterV2#partitionedBy}. */
    public static Column years(Column column) {
        return Column.call("years", column);
    }

    /** For {@link DataFrameWriterV2#partitionedBy}. */
    public static Column months(Column column) {
        return Column.call("months", column);
    }

    /** For {@link DataFrameWriterV2#partitionedBy}. */
    public static Column days(Column column) {
        return Column.call("days", column);
    }

    /** For {@link DataFrameWriterV2#partitionedBy}. */
    public static Column hours(Column column) {
        return Column.call("hours", column);
    }

    /** For {@link DataFrameWriterV2#partitionedBy}. */
    public static Column bucket(int buckets, Column column) {
        return Column.call("bucket", buckets, column);
    }

    /** An expression in SQL. */
    public static Column expr(String sql) {
        return new Column(Expressions.sql(sql));
    }

    /** Calls a built-in or registered function. */
    public static Column call_function(String name, Column... arguments) {
        return Column.call(name, (Object[]) arguments);
    }

    public static Column callUDF(String name, Column... arguments) {
        return call_function(name, arguments);
    }

    /**
     * A function for any session's DataFrames, which has no name in SQL. Its types are found as {@link UserFunctions}
     * says.
     */
    public static <R extends @Nullable Object> UserDefinedFunction udf(Function0<R> function, DataType... types) {
        return AnonymousFunctions.add(UserFunctions.scalar("udf", function, Calls.of(function), types));
    }

    public static <A extends @Nullable Object, R extends @Nullable Object> UserDefinedFunction udf(
            Function<A, R> function, DataType... types) {
        return AnonymousFunctions.add(UserFunctions.scalar("udf", function, Calls.of(function), types));
    }

    public static <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
            UserDefinedFunction udf(Function2<A, B, R> function, DataType... types) {
        return AnonymousFunctions.add(UserFunctions.scalar("udf", function, Calls.of(function), types));
    }

    public static <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction udf(Function3<A, B, C, R> function, DataType... types) {
        return AnonymousFunctions.add(UserFunctions.scalar("udf", function, Calls.of(function), types));
    }

    public static <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    R extends @Nullable Object>
            UserDefinedFunction udf(Function4<A, B, C, D, R> function, DataType... types) {
        return AnonymousFunctions.add(UserFunctions.scalar("udf", function, Calls.of(function), types));
    }

    /** Asks for these rows to be sent whole to each task of a join. They are, if the join and memory allow it. */
    public static DataFrame broadcast(DataFrame frame) {
        return frame.hint("broadcast");
    }

    public static Column asc(String column) {
        return col(column).asc();
    }

    public static Column desc(String column) {
        return col(column).desc();
    }

    /** The value if the condition holds. Go on with {@link Column#when} and {@link Column#otherwise}. */
    public static Column when(Column condition, @Nullable Object value) {
        return Column.call("when", condition, value);
    }

    public static Column not(Column column) {
        return Column.call("not", column);
    }

    public static Column isnull(Column column) {
        return Column.call("isnull", column);
    }

    public static Column isnotnull(Column column) {
        return Column.call("isnotnull", column);
    }

    public static Column coalesce(Column... columns) {
        return Column.call("coalesce", (Object[]) columns);
    }

    public static Column nvl(Column column, Column fallback) {
        return Column.call("nvl", column, fallback);
    }

    public static Column nullif(Column column, Column other) {
        return Column.call("nullif", column, other);
    }

    public static Column greatest(Column... columns) {
        return Column.call("greatest", (Object[]) columns);
    }

    public static Column least(Column... columns) {
        return Column.call("least", (Object[]) columns);
    }

    public static Column array(Column... elements) {
        return Column.call("array", (Object[]) elements);
    }

    public static Column map(Column... keysAndValues) {
        return Column.call("map", (Object[]) keysAndValues);
    }

    /** A struct whose fields have the columns' names. */
    public static Column struct(Column... fields) {
        return new Column(Expressions.call(
                "struct",
                Arrays.stream(fields).flatMap(field -> field.outputs().stream()).toList()));
    }

    public static Column struct(String field, String... more) {
        return struct(Arguments.columns(field, more));
    }

    public static Column size(Column column) {
        return Column.call("size", column);
    }

    /** An array's element, counted from 1, or a map's value. */
    public static Column element_at(Column column, Object key) {
        return Column.call("element_at", column, key);
    }

    public static Column array_contains(Column column, Object value) {
        return Column.call("array_contains", column, value);
    }

    public static Column sort_array(Column column) {
        return sort_array(column, true);
    }

    public static Column sort_array(Column column, boolean ascending) {
        return Column.call("sort_array", column, ascending);
    }

    /** A row for each element of an array, or entry of a map. It stands alone in a select list, or in {@code withColumn}. */
    public static Column explode(Column column) {
        return Column.call("explode", column);
    }

    /** As {@link #explode}, with a row of null for a collection that is empty or null. */
    public static Column explode_outer(Column column) {
        return Column.call("explode_outer", column);
    }

    /** As {@link #explode}, after the element's position, counted from 0. */
    public static Column posexplode(Column column) {
        return Column.call("posexplode", column);
    }

    public static Column inline(Column column) {
        return Column.call("inline", column);
    }

    public static Column inline_outer(Column column) {
        return Column.call("inline_outer", column);
    }

    public static Column stack(Column... countAndValues) {
        return Column.call("stack", (Object[]) countAndValues);
    }

    public static Column arrays_zip(Column... arrays) {
        return Column.call("arrays_zip", (Object[]) arrays);
    }

    public static Column array_insert(Column column, Column position, Column value) {
        return Column.call("array_insert", column, position, value);
    }

    public static Column array_sort(Column column) {
        return Column.call("array_sort", column);
    }

    public static Column array_distinct(Column column) {
        return Column.call("array_distinct", column);
    }

    public static Column array_min(Column column) {
        return Column.call("array_min", column);
    }

    public static Column array_max(Column column) {
        return Column.call("array_max", column);
    }

    public static Column flatten(Column column) {
        return Column.call("flatten", column);
    }

    public static Column shuffle(Column column) {
        return Column.call("shuffle", column);
    }

    public static Column map_keys(Column column) {
        return Column.call("map_keys", column);
    }

    public static Column map_values(Column column) {
        return Column.call("map_values", column);
    }

    public static Column raise_error(Column message) {
        return Column.call("raise_error", message);
    }

    public static Column assert_true(Column condition) {
        return Column.call("assert_true", condition);
    }

    public static Column assert_true(Column condition, Column message) {
        return Column.call("assert_true", condition, message);
    }
}
