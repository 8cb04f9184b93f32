package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.protocol.catalog.TableColumn;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Gives a registered folder's files the columns that it declares, in its order. */
final class FolderColumns {
    private FolderColumns() {}

    static Relation of(Operator.Registered folder, Relation files) {
        List<RexNode> values = folder.columns().stream()
                .map(column -> TextLengths.read(
                        files.names()
                                .find(List.of(column.name()))
                                .orElseThrow(() -> new PintailException(
                                        ErrorCode.UNKNOWN_COLUMN,
                                        "The files of " + folder.name() + " have no column " + column.name())),
                        column))
                .toList();
        return Relation.of(
                        Relations.project(files.node(), values),
                        "",
                        folder.columns().stream().map(TableColumn::name).toList())
                .as(folder.name(), folder.columns());
    }
}
