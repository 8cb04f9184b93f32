package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Widening;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Optional;

/** The columns as which every file of a table is read. */
record TableColumns(List<Field> schema, Basis basis) {
    /** Where they come from. */
    enum Basis {
        /** The user chose them, so a file's other columns are not wanted. */
        CHOSEN,
        /** They stand for the columns of all files, though only some may have been looked at. */
        MERGED
    }

    /** Fails if a look at this file would have changed them. */
    void check(ParquetFile file) {
        if (basis == Basis.CHOSEN || file.schema().equals(schema)) {
            return;
        }
        for (Field own : file.schema()) {
            Optional<DataType> planned = Widening.named(schema, own).map(Field::type);
            if (planned.filter(type -> Widening.merge(type, own.type()).equals(planned))
                    .isEmpty()) {
                throw new PintailException(
                        ErrorCode.TYPE_MISMATCH,
                        ("The column '%s' is %s in %s, but %s in the files that were sampled to find the table's"
                                        + " columns. Set the option mergeSchema to true, to read every footer first, or declare a schema")
                                .formatted(
                                        own.name(),
                                        own.type().typeName(),
                                        file.file().location(),
                                        planned.map(DataType::typeName).orElse("absent")));
            }
        }
    }
}
