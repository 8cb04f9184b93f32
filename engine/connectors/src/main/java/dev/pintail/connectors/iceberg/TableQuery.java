package dev.pintail.connectors.iceberg;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.parquet.NumberedField;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the kernel's query for the rows of some data files that have not been deleted. In the scan's schema, a row's file
 * and position may follow the table's columns.
 *
 * @param deleteFiles by path
 */
record TableQuery(
        Scan scan, TableLayout layout, Map<String, List<Piece>> deleteFiles, Function<Piece, LocalFile> files) {
    private static final String DATA = "data";

    String of(List<FileRead> reads) {
        boolean namesRows = scan.columns().stream()
                .anyMatch(column -> column >= layout.fields().size());
        return Selects.union(Runs.of(reads, (read, next) -> !namesRows && read.isLike(next)).stream()
                .map(this::select)
                .toList());
    }

    private String select(List<FileRead> alike) {
        FileRead read = alike.getFirst();
        Piece piece = read.piece();
        List<String> conditions = new ArrayList<>();
        piece.filter(DATA).ifPresent(conditions::add);
        if (!read.deleted().isEmpty()) {
            conditions.add(DeletionVectors.keeps(read.deleted(), piece, piece.position(DATA)));
        }
        return Selects.of(scan, column -> value(read, column))
                + " FROM " + Piece.read(alike.stream().map(FileRead::piece).toList(), files) + " AS " + DATA
                + withoutPositions(read) + withoutValues(read)
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    private String value(FileRead read, int column) {
        if (column < layout.fields().size()) {
            return read.projection().column(DATA, layout.fields().get(column));
        }
        return column == layout.fields().size()
                ? KernelSql.string(read.path())
                : read.piece().position(DATA);
    }

    private String withoutPositions(FileRead read) {
        List<String> queries = read.deletes().stream()
                .filter(FileNotes.Positions.class::isInstance)
                .flatMap(this::pieces)
                .map(piece -> "SELECT pos FROM " + Piece.read(List.of(piece), files) + " WHERE file_path = "
                        + KernelSql.string(read.path()))
                .toList();
        return queries.isEmpty()
                ? ""
                : " ANTI JOIN (" + Selects.union(queries) + ") AS gone ON gone.pos = "
                        + read.piece().position(DATA);
    }

    /** One join for each set of columns that rows are deleted by. */
    private String withoutValues(FileRead read) {
        Map<List<Integer>, List<Piece>> byColumns = new LinkedHashMap<>();
        for (FileNotes.Deletes deletes : read.deletes()) {
            if (deletes instanceof FileNotes.Values values) {
                pieces(values)
                        .forEach(piece -> byColumns
                                .computeIfAbsent(values.ids(), _ -> new ArrayList<>())
                                .add(piece));
            }
        }
        StringBuilder joins = new StringBuilder();
        byColumns.forEach((ids, pieces) -> {
            List<NumberedField> keys = ids.stream()
                    .map(id -> NumberedField.find(layout.fields(), id).orElseThrow())
                    .toList();
            String name = "gone" + joins.length();
            String condition = IntStream.range(0, keys.size())
                    .mapToObj(i -> "(" + read.projection().column(DATA, keys.get(i)) + " IS NOT DISTINCT FROM " + name
                            + "." + KernelSql.column(i) + ")")
                    .collect(Collectors.joining(" AND "));
            joins.append(" ANTI JOIN (%s) AS %s ON %s"
                    .formatted(
                            Selects.union(pieces.stream()
                                    .map(piece -> keys(piece, keys))
                                    .toList()),
                            name,
                            condition));
        });
        return joins.toString();
    }

    private String keys(Piece deletes, List<NumberedField> keys) {
        Projection projection = new Projection(
                layout.identify(
                        deletes.file().fields(),
                        deletes.file().file().location().toString()),
                Map.of());
        return "SELECT "
                + Selects.list(
                        keys.size(), i -> projection.column("deletes", keys.get(i)) + " AS " + KernelSql.column(i))
                + " FROM " + Piece.read(List.of(deletes), files) + " AS deletes";
    }

    private Stream<Piece> pieces(FileNotes.Deletes deletes) {
        return Objects.requireNonNull(deleteFiles.get(deletes.file())).stream();
    }
}
