package dev.pintail.controlplane.fuzz;

import java.util.List;
import java.util.stream.Stream;

/** Values that lie at an edge, or just past one. */
final class Values {
    static final List<Integer> INTEGERS =
            List.of(0, 1, 2, 3, -1, 38, 39, 1024, 1025, Integer.MAX_VALUE, Integer.MIN_VALUE);

    /** The text of a constant, of one type or another. */
    static final List<String> TEXTS = List.of(
            "",
            " ",
            "0",
            "1",
            "-1",
            "2",
            "1.5",
            "-0.0",
            "128",
            "2147483648",
            "-9223372036854775808",
            "9".repeat(38),
            "9".repeat(39),
            "1e400",
            "1e-2147483649",
            "1e2147483647",
            "NaN",
            "Infinity",
            "1d",
            "0x1p3",
            "true",
            "a",
            "ff",
            "%",
            "\\",
            "(",
            "[a-",
            "$9",
            "\0",
            "\ud800",
            "é日本",
            "\"",
            "2024-02-29",
            "0000-01-01",
            "+999999999-12-31",
            "2024-02-30 25:00:00",
            "1970-01-01 00:00:00+19:00",
            "yyyy-MM-dd",
            "yyyyyyyyyyyyyyyyyyyy",
            "QQ[",
            "year",
            "1-2",
            "1 2:3:4");

    static final List<String> TYPES = List.of(
            "void",
            "boolean",
            "tinyint",
            "int",
            "bigint",
            "float",
            "double",
            "string",
            "binary",
            "date",
            "timestamp",
            "timestamp_ntz",
            "decimal(38,0)",
            "decimal(38,38)",
            "decimal(1,1)",
            "decimal(15,2)",
            "interval day",
            "interval year to month",
            "interval day to second",
            "array<int>",
            "array<void>",
            "array<array<string>>",
            "map<string,int>",
            "map<void,void>",
            "struct<a:int,A:string>",
            "struct<`$0`:array<date>>");

    /** Those that the analyser binds itself, and then the catalogue's. */
    static final List<String> FUNCTIONS = Stream.concat(
                    Stream.of(
                            ("= != < <=> and or not isnull between in if when grouping grouping_id subscript struct expr rollup cube"
                                            + " explode posexplode_outer row_number rank ntile lag nth_value approx_count_distinct now scalar aggregate")
                                    .split(" ")),
                    dev.pintail.functions.Catalogue.names().stream().sorted())
            .toList();

    private Values() {}
}
