package dev.pintail.planner.kernel;

import dev.pintail.planner.algebra.Leaf;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.ColumnRange;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;

/**
 * A printed fragment, and the ways in which its rows can be prepared for an exchange.
 *
 * @param inputs the leaves that it reads, by input position
 * @param ranges for each input, bounds that every row it needs is within, by the leaf's own column positions
 */
public record KernelQuery(Printed query, List<Leaf> inputs, List<List<ColumnRange>> ranges) {
    /** Bounds only balance the partitions, so a long key's first bytes will do. */
    private static final int SAMPLED_HEX_DIGITS = 256;

    /** The rows, each with its partition. Equal keys of the same types always get the same one. */
    public String hashed(List<RexNode> keys, int partitions) {
        ExpressionPrinter printer = new ExpressionPrinter(query.columns("t"));
        // The kernel's hash depends on the exact type.
        String values = keys.stream()
                .map(key -> KernelSql.cast(printer.print(key).sql(), Types.of(key)))
                .collect(Collectors.joining(", "));
        // Hashed twice, or a partition's rows would all share the bits that the kernel's hash tables go by.
        return withPartition("hash(hash(" + values + ")) % " + partitions);
    }

    /** The rows, dealt out in turn. Each task starts at another partition, so that small inputs spread too. */
    public String dealt(int partitions) {
        return withPartition("(row_number() OVER () + " + KernelSql.TASK + ") % " + partitions);
    }

    /** The rows, in a partition that follows from the task's number alone, in task order. */
    public String byTask(int tasks, int partitions) {
        return withPartition("CAST(" + KernelSql.TASK + " AS BIGINT) * " + partitions + " // " + tasks);
    }

    private String withPartition(String partition) {
        return "SELECT *, CAST(" + partition + " AS INTEGER) AS part FROM " + query.as("t");
    }

    /** A random sample of the rows' sort keys, as hex text that orders as the rows do. */
    public String sampled(List<Ordered.Key> order, int rows) {
        return "SELECT left(hex(" + sortKey(order) + "), " + SAMPLED_HEX_DIGITS + ") AS c0 FROM (SELECT * FROM "
                + query.as("t") + " USING SAMPLE reservoir(" + rows + " ROWS)) AS t";
    }

    /** The rows, each with its partition: the number of these sorted sample keys that are not above its own. */
    public String ranged(List<Ordered.Key> order, List<String> bounds) {
        return "SELECT * EXCLUDE (sort_key), CAST(" + search(bounds, 0) + " AS INTEGER) AS part FROM (SELECT *, "
                + sortKey(order) + " AS sort_key FROM " + query.as("t") + ")";
    }

    private static String search(List<String> bounds, int first) {
        if (bounds.isEmpty()) {
            return Integer.toString(first);
        }
        int middle = bounds.size() / 2;
        return "CASE WHEN sort_key < unhex(" + KernelSql.string(bounds.get(middle)) + ") THEN "
                + search(bounds.subList(0, middle), first) + " ELSE "
                + search(bounds.subList(middle + 1, bounds.size()), first + middle + 1) + " END";
    }

    private static String sortKey(List<Ordered.Key> order) {
        return order.stream()
                .map(key -> KernelSql.column(key.column()) + ", '" + key.direction() + "'")
                .collect(Collectors.joining(", ", "create_sort_key(", ")"));
    }
}
