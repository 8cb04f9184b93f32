package dev.pintail.planner.algebra;

import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Table;
import java.util.List;

/** Some columns of a table. */
public final class TableRead extends Leaf {
    private final String name;
    private final Table table;
    private final List<Integer> columns;

    public TableRead(String name, Table table, List<Integer> columns) {
        super(columns.stream().map(column -> table.schema().get(column).type()).toList());
        this.name = name;
        this.table = table;
        this.columns = List.copyOf(columns);
    }

    /** What the user called the table. */
    public String name() {
        return name;
    }

    public Table table() {
        return table;
    }

    /** Positions in the table's schema. */
    public List<Integer> columns() {
        return columns;
    }

    public List<ColumnStatistics> statistics() {
        return columns.stream().map(table::statistics).toList();
    }
}
