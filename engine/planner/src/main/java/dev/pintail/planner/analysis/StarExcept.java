package dev.pintail.planner.analysis;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Takes columns, and fields of structs, out of what a star stands for. */
final class StarExcept {
    private StarExcept() {}

    static List<Attribute> without(List<Attribute> columns, List<List<String>> excepted) {
        if (excepted.isEmpty()) {
            return columns;
        }
        Names names = new Names(columns.stream()
                .map(column -> column.as(column.table(), column.name()))
                .toList());
        ListMultimap<Attribute, List<String>> paths = ArrayListMultimap.create();
        for (List<String> name : excepted) {
            if (name.isEmpty() || names.find(name).isEmpty()) {
                throw Suggestions.unknown(
                        ErrorCode.UNKNOWN_COLUMN,
                        "column",
                        String.join(".", name),
                        columns.stream().map(Attribute::name).toList());
            }
            int start = name.size() > 1 && names.hasTable(name.getFirst()) ? 1 : 0;
            columns.stream()
                    .filter(column -> column.name().equalsIgnoreCase(name.get(start))
                            && (start == 0 || column.table().equalsIgnoreCase(name.getFirst())))
                    .forEach(column -> paths.put(column, name.subList(start + 1, name.size())));
        }
        return columns.stream()
                .flatMap(column -> remainder(column, paths.get(column)).stream())
                .toList();
    }

    /** What is left of a column without these fields, of which the empty path is the whole. */
    private static Optional<Attribute> remainder(Attribute column, List<List<String>> paths) {
        if (paths.isEmpty()) {
            return Optional.of(column);
        }
        if (paths.stream().anyMatch(List::isEmpty)) {
            if (paths.size() > 1) {
                throw new PintailException(
                        ErrorCode.INVALID_QUERY, "EXCEPT names " + column.name() + " more than once");
            }
            return Optional.empty();
        }
        if (!(Types.of(column.value()) instanceof StructType struct)) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    "EXCEPT can take fields only from a struct, and " + column.name() + " is not one");
        }
        List<Attribute> fields = struct.fields().stream()
                .map(field -> new Attribute("", field.name(), Functions.field(column.value(), field.name())))
                .toList();
        List<RexNode> kept = without(fields, paths).stream()
                .flatMap(field -> Stream.of(Scalars.literal(Primitive.STRING, field.name()), field.value()))
                .toList();
        if (kept.isEmpty()) {
            throw new PintailException(ErrorCode.UNSUPPORTED, "Pintail does not support a struct with no fields");
        }
        return Optional.of(new Attribute("", column.name(), Functions.call("named_struct", kept)));
    }
}
