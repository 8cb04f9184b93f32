package dev.pintail.sdk;

/** The functions of {@link functions} on dates and times, in the session's time zone. */
@SuppressWarnings("checkstyle:MethodName") // Spark's names.
abstract sealed class TimeFunctions extends StringFunctions permits DocumentFunctions {
    public static Column current_date() {
        return Column.call("current_date");
    }

    public static Column current_timestamp() {
        return Column.call("current_timestamp");
    }

    public static Column to_date(Column column) {
        return Column.call("to_date", column);
    }

    public static Column to_date(Column column, String format) {
        return Column.call("to_date", column, format);
    }

    public static Column try_to_date(Column column) {
        return Column.call("try_to_date", column);
    }

    public static Column to_timestamp(Column column) {
        return Column.call("to_timestamp", column);
    }

    public static Column to_timestamp(Column column, String format) {
        return Column.call("to_timestamp", column, format);
    }

    public static Column try_to_timestamp(Column column) {
        return Column.call("try_to_timestamp", column);
    }

    public static Column make_date(Column year, Column month, Column day) {
        return Column.call("make_date", year, month, day);
    }

    public static Column date_format(Column column, String format) {
        return Column.call("date_format", column, format);
    }

    public static Column year(Column column) {
        return Column.call("year", column);
    }

    public static Column quarter(Column column) {
        return Column.call("quarter", column);
    }

    public static Column month(Column column) {
        return Column.call("month", column);
    }

    public static Column weekofyear(Column column) {
        return Column.call("weekofyear", column);
    }

    public static Column dayofyear(Column column) {
        return Column.call("dayofyear", column);
    }

    public static Column dayofmonth(Column column) {
        return Column.call("dayofmonth", column);
    }

    public static Column day(Column column) {
        return Column.call("day", column);
    }

    /** From 1 for Sunday. */
    public static Column dayofweek(Column column) {
        return Column.call("dayofweek", column);
    }

    /** From 0 for Monday. */
    public static Column weekday(Column column) {
        return Column.call("weekday", column);
    }

    public static Column hour(Column column) {
        return Column.call("hour", column);
    }

    public static Column minute(Column column) {
        return Column.call("minute", column);
    }

    public static Column second(Column column) {
        return Column.call("second", column);
    }

    public static Column date_add(Column column, int days) {
        return Column.call("date_add", column, days);
    }

    public static Column date_add(Column column, Column days) {
        return Column.call("date_add", column, days);
    }

    public static Column date_sub(Column column, int days) {
        return Column.call("date_sub", column, days);
    }

    public static Column date_sub(Column column, Column days) {
        return Column.call("date_sub", column, days);
    }

    public static Column datediff(Column end, Column start) {
        return Column.call("datediff", end, start);
    }

    public static Column add_months(Column column, int months) {
        return Column.call("add_months", column, months);
    }

    public static Column last_day(Column column) {
        return Column.call("last_day", column);
    }

    public static Column trunc(Column column, String unit) {
        return Column.call("trunc", column, unit);
    }

    public static Column date_trunc(String unit, Column column) {
        return Column.call("date_trunc", unit, column);
    }

    public static Column unix_timestamp(Column column) {
        return Column.call("unix_timestamp", column);
    }

    public static Column unix_timestamp(Column column, String format) {
        return Column.call("unix_timestamp", column, format);
    }

    public static Column from_unixtime(Column column) {
        return Column.call("from_unixtime", column);
    }

    public static Column from_unixtime(Column column, String format) {
        return Column.call("from_unixtime", column, format);
    }

    public static Column unix_date(Column column) {
        return Column.call("unix_date", column);
    }

    public static Column date_from_unix_date(Column column) {
        return Column.call("date_from_unix_date", column);
    }

    public static Column unix_micros(Column column) {
        return Column.call("unix_micros", column);
    }

    public static Column timestamp_micros(Column column) {
        return Column.call("timestamp_micros", column);
    }

    public static Column current_timezone() {
        return Column.call("current_timezone");
    }

    public static Column localtimestamp() {
        return Column.call("localtimestamp");
    }

    public static Column current_time() {
        return Column.call("current_time");
    }

    public static Column to_timestamp_ntz(Column column) {
        return Column.call("to_timestamp_ntz", column);
    }

    public static Column to_timestamp_ntz(Column column, Column format) {
        return Column.call("to_timestamp_ntz", column, format);
    }

    public static Column from_utc_timestamp(Column column, String zone) {
        return Column.call("from_utc_timestamp", column, zone);
    }

    public static Column from_utc_timestamp(Column column, Column zone) {
        return Column.call("from_utc_timestamp", column, zone);
    }

    public static Column to_utc_timestamp(Column column, String zone) {
        return Column.call("to_utc_timestamp", column, zone);
    }

    public static Column to_utc_timestamp(Column column, Column zone) {
        return Column.call("to_utc_timestamp", column, zone);
    }

    public static Column convert_timezone(Column from, Column to, Column column) {
        return Column.call("convert_timezone", from, to, column);
    }

    public static Column months_between(Column end, Column start) {
        return Column.call("months_between", end, start);
    }

    public static Column next_day(Column column, String dayOfWeek) {
        return Column.call("next_day", column, dayOfWeek);
    }

    public static Column make_timestamp(Column date, Column time) {
        return Column.call("make_timestamp", date, time);
    }

    public static Column timestamp_seconds(Column column) {
        return Column.call("timestamp_seconds", column);
    }

    public static Column to_time(Column column) {
        return Column.call("to_time", column);
    }

    public static Column make_time(Column hour, Column minute, Column second) {
        return Column.call("make_time", hour, minute, second);
    }

    public static Column window(Column time, String length) {
        return Column.call("window", time, length);
    }

    public static Column window(Column time, String length, String slide) {
        return Column.call("window", time, length, slide);
    }

    public static Column window(Column time, String length, String slide, String offset) {
        return Column.call("window", time, length, slide, offset);
    }

    public static Column session_window(Column time, String gap) {
        return Column.call("session_window", time, gap);
    }

    public static Column session_window(Column time, Column gap) {
        return Column.call("session_window", time, gap);
    }

    public static Column window_time(Column window) {
        return Column.call("window_time", window);
    }
}
