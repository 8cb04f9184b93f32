package dev.pintail.planner.estimate;

import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** The likely size of a relation. */
public record Estimate(double rows, List<Column> columns) {
    /**
     * What is thought of a column.
     *
     * @param domain how many distinct values it had before any rows were filtered out
     * @param width the bytes of one value in memory
     */
    public record Column(double domain, Optional<ValueRange> range, double width) {
        /** How far apart the lowest and highest values are, if that is known. */
        OptionalDouble span() {
            ValueRange known = range.orElse(new ValueRange(null, null));
            return known.min() == null || known.max() == null
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(known.max().subtract(known.min()).doubleValue());
        }
    }

    public Estimate {
        rows = Math.clamp(rows, 1, 1e18);
    }

    public DataSize size() {
        return new DataSize(
                (long) (rows * columns.stream().mapToDouble(Column::width).sum()));
    }

    public Estimate withRows(double other) {
        return new Estimate(other, columns);
    }

    /** The same columns, scaled to a size that was measured. */
    public Estimate measured(long realRows, DataSize realSize) {
        double scale = (double) realSize.bytes()
                / (double) Math.max(1, withRows((double) realRows).size().bytes());
        return new Estimate(
                (double) realRows,
                columns.stream()
                        .map(column -> new Column(column.domain(), column.range(), column.width() * scale))
                        .toList());
    }

    /** What follows for an expression on these columns. */
    public Column of(RexNode expression) {
        if (Constants.withoutExactCasts(expression) instanceof RexInputRef column) {
            return columns.get(column.getIndex());
        }
        double domain = Scalars.columnsUsed(List.of(expression)).asList().stream()
                .mapToDouble(column -> columns.get(column).domain())
                .max()
                .orElse(1);
        return new Column(domain, Optional.empty(), widthOf(Types.of(expression)));
    }

    static double widthOf(DataType type) {
        return switch (type) {
            case CodedType coded -> widthOf(coded.stored());
            case Primitive.STRING, Primitive.BINARY -> 20;
            case Primitive _ -> 8;
            case DecimalType _ -> 16;
            case ArrayType _, MapType _, StructType _ -> 100;
        };
    }
}
