package dev.pintail.planner.estimate;

import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.FunctionOperator;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** The likely size of a relation. */
public record Estimate(double rows, List<Column> columns) {

    /**
     * The table or operator that made a column. However joins multiply its rows, its columns together have no more values.
     *
     * @param kept how many of its rows may be left
     */
    record Source(int id, double rows, double kept) {
        static final Source UNKNOWN = new Source(-1, Double.MAX_VALUE, Double.MAX_VALUE);
    }

    /**
     * What is thought of a column.
     *
     * @param domain how many distinct values it had before any rows were filtered out
     * @param distinct how many may be left
     * @param width the bytes of one value in memory
     */
    public record Column(double domain, double distinct, Optional<ValueRange> range, double width, Source source) {
        private static final double NEARLY_ALL = 0.9;

        /** How far apart the lowest and highest values are, if that is known. */
        OptionalDouble span() {
            ValueRange known = range.orElse(new ValueRange(null, null));
            return known.min() == null || known.max() == null
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(known.max().subtract(known.min()).doubleValue());
        }

        /** Whether it seems to have another value in each row of its source. */
        boolean isKey() {
            return domain >= source.rows() * NEARLY_ALL;
        }

        Column withValuesAtMost(double values) {
            return new Column(domain, Math.clamp(values, 1, distinct), range, width, source);
        }

        private Column inRows(double rows) {
            return rows >= source.kept()
                    ? this
                    : new Column(
                            domain,
                            Math.clamp(rows, 1, distinct),
                            range,
                            width,
                            new Source(source.id(), source.rows(), Math.max(1, rows)));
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
        return new Estimate(
                other, columns.stream().map(column -> column.inRows(other)).toList());
    }

    /** The same columns, scaled to a size that was measured. */
    public Estimate measured(long realRows, DataSize realSize) {
        double scale = (double) realSize.bytes()
                / (double) Math.max(1, withRows((double) realRows).size().bytes());
        // More rows than were expected also have more values.
        double growth = Math.max(1, (double) realRows / rows);
        return new Estimate(
                        rows,
                        columns.stream()
                                .map(column -> new Column(
                                        column.domain(),
                                        Math.min(column.domain(), column.distinct() * growth),
                                        column.range(),
                                        column.width() * scale,
                                        new Source(
                                                column.source().id(),
                                                column.source().rows(),
                                                Math.min(
                                                        column.source().rows(),
                                                        column.source().kept() * growth))))
                                .toList())
                .withRows((double) realRows);
    }

    /** What follows for an expression on these columns. */
    public Column of(RexNode expression) {
        if (Constants.withoutExactCasts(expression) instanceof RexInputRef column) {
            return columns.get(column.getIndex());
        }
        List<Column> used = Scalars.columnsUsed(List.of(expression)).asList().stream()
                .map(columns::get)
                .toList();
        List<Source> sources = used.stream().map(Column::source).distinct().toList();
        return new Column(
                values(expression, Column::domain),
                values(expression, Column::distinct),
                Optional.empty(),
                widthOf(Types.of(expression)),
                sources.size() == 1 ? sources.getFirst() : Source.UNKNOWN);
    }

    /** As many as the operand with the most has, but a remainder has no more than its divisor. */
    private double values(RexNode expression, ToDoubleFunction<Column> ofColumn) {
        if (!(expression instanceof RexCall call)) {
            return expression instanceof RexInputRef column
                    ? ofColumn.applyAsDouble(columns.get(column.getIndex()))
                    : 1;
        }
        double most = call.getOperands().stream()
                .mapToDouble(operand -> values(operand, ofColumn))
                .max()
                .orElse(1);
        return Set.of("%", "pmod").contains(FunctionOperator.functionOf(call))
                ? Constants.valueOf(call.getOperands().getLast())
                        .map(divisor -> Math.clamp(Math.abs(divisor.doubleValue()), 1, most))
                        .orElse(most)
                : most;
    }

    /** How many combinations of values the expressions have. */
    public double groups(List<RexNode> keys) {
        Map<Source, Double> bySource = new HashMap<>();
        keys.stream().map(this::of).forEach(key -> bySource.merge(key.source(), key.distinct(), (a, b) -> a * b));
        return Math.min(
                rows,
                bySource.entrySet().stream()
                        .mapToDouble(keysOfOne -> Math.min(
                                keysOfOne.getValue(), keysOfOne.getKey().kept()))
                        .reduce(1, (a, b) -> a * b));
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
