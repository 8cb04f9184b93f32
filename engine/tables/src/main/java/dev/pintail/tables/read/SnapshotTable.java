package dev.pintail.tables.read;

import com.google.common.base.Suppliers;
import dev.pintail.connectors.iceberg.TableLayout;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.tables.store.Failures;
import dev.pintail.tables.store.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.expressions.Expression;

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
    private final Function<Expression, List<FileScanTask>> plan;
    private final FileSplits splits;

    SnapshotTable(
            QualifiedName name,
            TableShape shape,
            SnapshotFiles files,
            Function<Expression, List<FileScanTask>> plan,
            Warehouse warehouse) {
        this.name = name;
        this.shape = shape;
        this.schema = shape.fields();
        this.totals = Suppliers.memoize(() -> Failures.coded(name, files::totals));
        this.plan = plan;
        this.splits = new FileSplits(shape.schema(), warehouse);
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
        return Failures.coded(
                name,
                () -> plan.apply(Filters.of(shape.schema(), ranges)).stream()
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
