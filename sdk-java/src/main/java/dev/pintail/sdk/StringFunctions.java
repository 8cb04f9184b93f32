package dev.pintail.sdk;

/** The functions of {@link functions} on strings. Positions count from 1. */
@SuppressWarnings("checkstyle:MethodName") // Spark's names.
abstract sealed class StringFunctions extends NumberFunctions permits TimeFunctions {
    public static Column length(Column column) {
        return Column.call("length", column);
    }

    public static Column octet_length(Column column) {
        return Column.call("octet_length", column);
    }

    public static Column ascii(Column column) {
        return Column.call("ascii", column);
    }

    public static Column lower(Column column) {
        return Column.call("lower", column);
    }

    public static Column upper(Column column) {
        return Column.call("upper", column);
    }

    public static Column initcap(Column column) {
        return Column.call("initcap", column);
    }

    public static Column reverse(Column column) {
        return Column.call("reverse", column);
    }

    public static Column trim(Column column) {
        return Column.call("trim", column);
    }

    public static Column ltrim(Column column) {
        return Column.call("ltrim", column);
    }

    public static Column rtrim(Column column) {
        return Column.call("rtrim", column);
    }

    public static Column lpad(Column column, int length, String pad) {
        return Column.call("lpad", column, length, pad);
    }

    public static Column rpad(Column column, int length, String pad) {
        return Column.call("rpad", column, length, pad);
    }

    public static Column repeat(Column column, int times) {
        return Column.call("repeat", column, times);
    }

    public static Column concat(Column... columns) {
        return Column.call("concat", (Object[]) columns);
    }

    /** Joins the values that are not null. */
    public static Column concat_ws(String separator, Column... columns) {
        return Column.call(
                "concat_ws", Arguments.of(Column.of(separator), columns).toArray());
    }

    public static Column substring(Column column, int start, int length) {
        return Column.call("substring", column, start, length);
    }

    public static Column left(Column column, Column length) {
        return Column.call("left", column, length);
    }

    public static Column right(Column column, Column length) {
        return Column.call("right", column, length);
    }

    public static Column instr(Column column, String part) {
        return Column.call("instr", column, part);
    }

    public static Column locate(String part, Column column) {
        return Column.call("locate", part, column);
    }

    public static Column locate(String part, Column column, int start) {
        return Column.call("locate", part, column, start);
    }

    public static Column contains(Column column, Column part) {
        return Column.call("contains", column, part);
    }

    public static Column startswith(Column column, Column prefix) {
        return Column.call("startswith", column, prefix);
    }

    public static Column endswith(Column column, Column suffix) {
        return Column.call("endswith", column, suffix);
    }

    public static Column replace(Column column, Column part, Column replacement) {
        return Column.call("replace", column, part, replacement);
    }

    public static Column overlay(Column column, Column replacement, Column start, Column length) {
        return Column.call("overlay", column, replacement, start, length);
    }

    /** Splits around the matches of a regular expression. */
    public static Column split(Column column, String pattern) {
        return split(column, pattern, -1);
    }

    public static Column split(Column column, String pattern, int limit) {
        return Column.call("split", column, pattern, limit);
    }

    public static Column split_part(Column column, Column delimiter, Column part) {
        return Column.call("split_part", column, delimiter, part);
    }

    public static Column regexp_extract(Column column, String pattern, int group) {
        return Column.call("regexp_extract", column, pattern, group);
    }

    public static Column regexp_replace(Column column, String pattern, String replacement) {
        return Column.call("regexp_replace", column, pattern, replacement);
    }

    public static Column regexp_like(Column column, Column pattern) {
        return Column.call("regexp_like", column, pattern);
    }

    public static Column md5(Column column) {
        return Column.call("md5", column);
    }

    public static Column sha1(Column column) {
        return Column.call("sha1", column);
    }

    public static Column sha2(Column column, int bits) {
        return Column.call("sha2", column, bits);
    }

    public static Column soundex(Column column) {
        return Column.call("soundex", column);
    }

    public static Column sentences(Column column) {
        return Column.call("sentences", column);
    }

    public static Column uuid() {
        return Column.call("uuid");
    }

    public static Column randstr(Column length) {
        return Column.call("randstr", length);
    }

    public static Column to_binary(Column column) {
        return Column.call("to_binary", column);
    }

    public static Column to_binary(Column column, Column format) {
        return Column.call("to_binary", column, format);
    }

    public static Column try_to_binary(Column column, Column format) {
        return Column.call("try_to_binary", column, format);
    }

    public static Column to_number(Column column, Column format) {
        return Column.call("to_number", column, format);
    }

    public static Column try_to_number(Column column, Column format) {
        return Column.call("try_to_number", column, format);
    }

    public static Column to_char(Column column, Column format) {
        return Column.call("to_char", column, format);
    }

    public static Column aes_encrypt(Column column, Column key) {
        return Column.call("aes_encrypt", column, key);
    }

    public static Column aes_decrypt(Column column, Column key) {
        return Column.call("aes_decrypt", column, key);
    }

    public static Column try_aes_decrypt(Column column, Column key) {
        return Column.call("try_aes_decrypt", column, key);
    }
}
