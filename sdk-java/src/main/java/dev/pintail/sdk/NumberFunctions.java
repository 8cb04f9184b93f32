package dev.pintail.sdk;

/** The functions of {@link functions} on numbers. */
@SuppressWarnings("checkstyle:MethodName") // Spark's names.
abstract sealed class NumberFunctions extends AggregateFunctions permits StringFunctions {
    public static Column abs(Column column) {
        return Column.call("abs", column);
    }

    public static Column negate(Column column) {
        return Column.call("negative", column);
    }

    public static Column signum(Column column) {
        return Column.call("signum", column);
    }

    public static Column ceil(Column column) {
        return Column.call("ceil", column);
    }

    public static Column floor(Column column) {
        return Column.call("floor", column);
    }

    public static Column round(Column column) {
        return round(column, 0);
    }

    /** Rounds halves away from zero. */
    public static Column round(Column column, int scale) {
        return Column.call("round", column, scale);
    }

    public static Column bround(Column column) {
        return bround(column, 0);
    }

    /** Rounds halves to the even digit. */
    public static Column bround(Column column, int scale) {
        return Column.call("bround", column, scale);
    }

    public static Column pmod(Column dividend, Column divisor) {
        return Column.call("pmod", dividend, divisor);
    }

    public static Column sqrt(Column column) {
        return Column.call("sqrt", column);
    }

    public static Column cbrt(Column column) {
        return Column.call("cbrt", column);
    }

    public static Column pow(Column base, Column exponent) {
        return Column.call("pow", base, exponent);
    }

    public static Column pow(Column base, double exponent) {
        return Column.call("pow", base, exponent);
    }

    public static Column exp(Column column) {
        return Column.call("exp", column);
    }

    /** The natural logarithm. */
    public static Column log(Column column) {
        return Column.call("ln", column);
    }

    public static Column log(double base, Column column) {
        return Column.call("log", base, column);
    }

    public static Column log10(Column column) {
        return Column.call("log10", column);
    }

    public static Column log2(Column column) {
        return Column.call("log2", column);
    }

    public static Column sin(Column column) {
        return Column.call("sin", column);
    }

    public static Column cos(Column column) {
        return Column.call("cos", column);
    }

    public static Column tan(Column column) {
        return Column.call("tan", column);
    }

    public static Column asin(Column column) {
        return Column.call("asin", column);
    }

    public static Column acos(Column column) {
        return Column.call("acos", column);
    }

    public static Column atan(Column column) {
        return Column.call("atan", column);
    }

    public static Column atan2(Column y, Column x) {
        return Column.call("atan2", y, x);
    }

    public static Column degrees(Column column) {
        return Column.call("degrees", column);
    }

    public static Column radians(Column column) {
        return Column.call("radians", column);
    }

    public static Column pi() {
        return Column.call("pi");
    }

    public static Column e() {
        return Column.call("e");
    }

    /** A number from 0 up to 1. */
    public static Column rand() {
        return Column.call("rand");
    }

    public static Column rand(long seed) {
        return Column.call("rand", seed);
    }

    public static Column isnan(Column column) {
        return Column.call("isnan", column);
    }

    public static Column shiftleft(Column column, int bits) {
        return Column.call("shiftleft", column, bits);
    }

    public static Column shiftright(Column column, int bits) {
        return Column.call("shiftright", column, bits);
    }

    public static Column shiftrightunsigned(Column column, int bits) {
        return Column.call("shiftrightunsigned", column, bits);
    }

    /** Null where the sum overflows. The methods below are alike. */
    public static Column try_add(Column left, Column right) {
        return Column.call("try_add", left, right);
    }

    public static Column try_subtract(Column left, Column right) {
        return Column.call("try_subtract", left, right);
    }

    public static Column try_multiply(Column left, Column right) {
        return Column.call("try_multiply", left, right);
    }

    public static Column try_divide(Column left, Column right) {
        return Column.call("try_divide", left, right);
    }

    public static Column try_mod(Column left, Column right) {
        return Column.call("try_mod", left, right);
    }

    public static Column acosh(Column column) {
        return Column.call("acosh", column);
    }

    public static Column asinh(Column column) {
        return Column.call("asinh", column);
    }

    public static Column atanh(Column column) {
        return Column.call("atanh", column);
    }

    public static Column randn() {
        return Column.call("randn");
    }

    public static Column randn(long seed) {
        return Column.call("randn", seed);
    }

    public static Column uniform(Column least, Column most) {
        return Column.call("uniform", least, most);
    }

    public static Column uniform(Column least, Column most, Column seed) {
        return Column.call("uniform", least, most, seed);
    }

    public static Column monotonically_increasing_id() {
        return Column.call("monotonically_increasing_id");
    }

    public static Column spark_partition_id() {
        return Column.call("spark_partition_id");
    }

    public static Column hash(Column... columns) {
        return Column.call("hash", (Object[]) columns);
    }

    public static Column xxhash64(Column... columns) {
        return Column.call("xxhash64", (Object[]) columns);
    }
}
