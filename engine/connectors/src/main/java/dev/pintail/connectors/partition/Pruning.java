package dev.pintail.connectors.partition;

import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Selects;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.StoredFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Has the kernel test the values of partition folders, so that any condition means just what it does for rows. */
final class Pruning {
    private Pruning() {}

    /** The files whose values of these columns pass a condition of the kind that {@link Table#where} takes. */
    static List<StoredFile> filesWhere(
            List<StoredFile> files, List<PartitionColumn> columns, String condition, Probe probe) {
        Map<String, Integer> numbers = new LinkedHashMap<>();
        List<Integer> fileNumbers = files.stream()
                .map(file -> Selects.list(
                        columns.size(), column -> columns.get(column).literal(file.location())))
                .map(values -> numbers.computeIfAbsent(values, _ -> numbers.size()))
                .toList();
        if (numbers.size() < 2) {
            return files;
        }
        String rows = numbers.entrySet().stream()
                .map(values -> "(" + values.getKey() + ", " + values.getValue() + ")")
                .collect(Collectors.joining(", "));
        String typed = Selects.list(
                columns.size(),
                column -> KernelSql.cast(
                                "col" + column, columns.get(column).field().type()) + " AS "
                        + KernelSql.column(column));
        String sql =
                "SELECT CAST(number AS VARCHAR) AS c0 FROM (SELECT %s, col%s AS number FROM (VALUES %s)) AS t WHERE %s"
                        .formatted(typed, columns.size(), rows, condition);
        Fragment test = new Fragment(
                sql, List.of(), List.of(new Field(KernelSql.column(0), Primitive.STRING)), new Output.Answer(), false);
        Set<Integer> passed = probe.run(test, List.of(new Slice(List.of()))).stream()
                .map(row -> Integer.valueOf(row.getFirst()))
                .collect(Collectors.toSet());
        return IntStream.range(0, files.size())
                .filter(file -> passed.contains(fileNumbers.get(file)))
                .mapToObj(files::get)
                .toList();
    }
}
