package dev.pintail.tables.read;

import com.google.common.base.Suppliers;
import dev.pintail.connectors.iceberg.TableLayout;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.RowFilter;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.tables.store.Failures;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;

/** The rows of a snapshot. Its manifests are read when sizes or splits are first asked for, and no footer ever is. */
final class SnapshotTable implements Table {
    private static final double FIXED_WIDTH = 8;
    private static final double LEAST_VARYING_WIDTH = 16;

    /** About how many times larger values are in memory than compressed. */
    private static final double EXPANSION = 4;

    private final QualifiedName name;
    private final TableShape shape;
    private final List<Field> schema;
    private final Supplier<Totals> totals;
    private final Selection selection;
    private final Expression filter;
    private final FileSplits splits;

    SnapshotTable(QualifiedName name, TableShape shape, Selection selection, Expression filter, FileSplits splits) {
        this.name = name;
        this.shape = shape;
        this.schema = shape.fields();
        this.selection = selection;
        this.filter = filter;
        this.splits = splits;
        this.totals = Suppliers.memoize(() -> Failures.coded(name, () -> selection.totals(filter)));
    }

    @Override
    public Optional<Table> narrowed(Supplier<RowFilter> rows) {
        return Optional.of(new Filters(shape.schema()).of(rows.get()))
                .filter(narrower -> narrower.op() != Expression.Operation.TRUE)
                .map(narrower -> new SnapshotTable(name, shape, selection, Expressions.and(filter, narrower), splits));
    }

    @Override
    public List<Field> schema() {
        return schema;
    }

    @Override
    public long rows() {
        return totals.get().rows();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        if (column >= shape.layout().fields().size()) {
            return new ColumnStatistics(
                    Optional.empty(), OptionalLong.empty(), DataSize.ZERO, width(column, DataSize.ZERO));
        }
        int id = shape.layout().fields().get(column).id();
        DataSize stored = totals.get().storedSize(id);
        return new ColumnStatistics(totals.get().range(id), OptionalLong.empty(), stored, width(column, stored));
    }

    @Override
    public Scan scan(List<Integer> columns) {
        return new Scan(TableLayout.FORMAT, shape.layout().options(), schema, columns);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        // The ranges add nothing to the filter by which it has been narrowed.
        return Failures.coded(
                name,
                () -> selection.files(filter).stream()
                        .flatMap(file -> splits.of(file).stream())
                        .toList());
    }

    private double width(int column, DataSize stored) {
        boolean fixed = schema.get(column).type() instanceof DecimalType
                || (schema.get(column).type() instanceof Primitive type
                        && type != Primitive.STRING
                        && type != Primitive.BINARY);
        return fixed ? FIXED_WIDTH : Math.max(LEAST_VARYING_WIDTH, EXPANSION * stored.bytes() / Math.max(1, rows()));
    }
}
