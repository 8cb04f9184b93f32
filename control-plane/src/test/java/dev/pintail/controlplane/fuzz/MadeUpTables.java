package dev.pintail.controlplane.fuzz;

import dev.pintail.connectors.range.RangeFormat;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables that need no files: ranges, and those of TPC-H by their names. */
final class MadeUpTables {
    private static final Map<String, String> COLUMNS = Map.of(
            "customer", "c custkey name address nationkey phone acctbal mktsegment comment",
            "lineitem",
                    "l orderkey partkey suppkey quantity extendedprice discount tax returnflag linestatus shipdate"
                            + " commitdate receiptdate shipinstruct shipmode",
            "nation", "n nationkey name regionkey",
            "orders", "o orderkey custkey orderstatus totalprice orderdate orderpriority shippriority comment",
            "part", "p partkey name mfgr brand type size container",
            "partsupp", "ps partkey suppkey availqty supplycost",
            "region", "r regionkey name",
            "supplier", "s suppkey name address nationkey phone acctbal comment");

    static final Map<String, String> PATHS =
            COLUMNS.keySet().stream().collect(Collectors.toMap(name -> name, name -> name));

    private MadeUpTables() {}

    static Table open(Source source) {
        if ("range".equals(source.format())) {
            return new RangeFormat().table(source, List.of(), (_, _) -> List.of());
        }
        if (!COLUMNS.containsKey(source.path())) {
            throw new PintailException(ErrorCode.PATH_NOT_FOUND, "There is nothing at " + source.path());
        }
        List<String> words = List.of(COLUMNS.get(source.path()).split(" "));
        List<Field> schema = words.stream()
                .skip(1)
                .map(name -> new Field(words.getFirst() + "_" + name, typeOf(name)))
                .toList();
        return new Sized(schema, 1L << (2 * schema.size()));
    }

    private static DataType typeOf(String column) {
        if (column.matches(".*(key|size|qty)")) {
            return Primitive.BIGINT;
        }
        if (column.matches(".*(price|bal|cost|quantity|discount|tax)")) {
            return new DecimalType(15, 2);
        }
        return column.endsWith("date") ? Primitive.DATE : Primitive.STRING;
    }

    private record Sized(List<Field> schema, long rows) implements Table {
        @Override
        public ColumnStatistics statistics(int column) {
            Optional<ValueRange> range = Optional.of(new ValueRange(BigDecimal.ONE, BigDecimal.valueOf(10_000)))
                    .filter(_ -> schema.get(column).type() != Primitive.STRING);
            return new ColumnStatistics(range, OptionalLong.empty(), new DataSize(4 * rows), 8);
        }

        @Override
        public Scan scan(List<Integer> columns) {
            return new Scan("parquet", Map.of(), schema, columns);
        }

        @Override
        public List<Split> splits(List<ColumnRange> ranges) {
            DataSize part = new DataSize(rows * schema.size());
            return IntStream.range(0, 4)
                    .mapToObj(i -> new Split("file", "1", part.times(4), i, i + 1, part))
                    .toList();
        }
    }
}
