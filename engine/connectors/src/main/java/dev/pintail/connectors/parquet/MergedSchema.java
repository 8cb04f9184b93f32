package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Widening;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The columns of files that need not agree on them. */
final class MergedSchema {
    private MergedSchema() {}

    /** Every column that any file has, in the order in which they first come, with a type that holds all its values. */
    static List<Field> of(List<ParquetFile> files) {
        List<Field> merged = new ArrayList<>();
        Set<List<Field>> seen = new HashSet<>();
        for (ParquetFile file : files) {
            if (seen.add(file.schema())) {
                file.schema().forEach(column -> add(column, merged, file, files));
            }
        }
        return List.copyOf(merged);
    }

    private static void add(Field column, List<Field> merged, ParquetFile file, List<ParquetFile> files) {
        Schemas.position(merged, column.name())
                .ifPresentOrElse(
                        position -> {
                            Field known = merged.get(position);
                            DataType type = Widening.merge(known.type(), column.type())
                                    .orElseThrow(() -> conflict(column, file, known, files));
                            merged.set(position, new Field(known.name(), type));
                        },
                        () -> merged.add(column));
    }

    private static PintailException conflict(Field column, ParquetFile file, Field known, List<ParquetFile> files) {
        String other = files.stream()
                .flatMap(each -> Widening.named(each.schema(), column)
                        .filter(own -> Widening.merge(own.type(), column.type()).isEmpty())
                        .map(own -> own.type().typeName() + " in " + each.file().location())
                        .stream())
                .findFirst()
                .orElse(known.type().typeName() + " in other files");
        return new PintailException(
                ErrorCode.TYPE_MISMATCH,
                ("The column '%s' is %s but %s in %s, and no type holds the values of both. Read the files apart, or"
                                + " declare a schema without that column")
                        .formatted(
                                column.name(),
                                other,
                                column.type().typeName(),
                                file.file().location()));
    }
}
