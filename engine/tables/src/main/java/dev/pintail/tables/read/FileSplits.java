package dev.pintail.tables.read;

import dev.pintail.connectors.iceberg.FileNotes;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.tables.schema.Values;
import dev.pintail.tables.store.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;

/** Cuts data files into splits, each of which says all that an executor needs to know of its file. */
final class FileSplits {
    private final Schema schema;
    private final Warehouse warehouse;
    private final Map<Integer, String> defaults = new TreeMap<>();

    /** The kernel finds a row group by a column of this name, which a file's own would hide. */
    private final boolean readsWholeFiles;

    FileSplits(Schema schema, Warehouse warehouse) {
        this.schema = schema;
        this.warehouse = warehouse;
        this.readsWholeFiles =
                schema.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase("file_row_number"));
        for (NestedField field : TypeUtil.indexById(schema.asStruct()).values()) {
            if (field.initialDefault() != null) {
                defaults.put(field.fieldId(), Values.inKernel(field.type(), field.initialDefault()));
            }
        }
    }

    /** One for each row group, if the manifest says where they start. */
    List<Split> of(FileScanTask task) {
        DataFile file = task.file();
        check(file, FileFormat.PARQUET);
        String detail = new FileNotes(
                        constants(task),
                        task.deletes().stream().map(this::deletes).toList())
                .detail();
        Set<Long> cuts = new TreeSet<>(Set.of(0L, file.fileSizeInBytes()));
        if (file.splitOffsets() != null && !readsWholeFiles) {
            file.splitOffsets().stream().skip(1).forEach(cuts::add);
        }
        List<Long> starts = List.copyOf(cuts);
        DataSize size = new DataSize(file.fileSizeInBytes());
        return IntStream.range(1, starts.size())
                .mapToObj(i -> new Split(
                        file.location(),
                        "",
                        size,
                        starts.get(i - 1),
                        starts.get(i),
                        new DataSize(starts.get(i) - starts.get(i - 1)),
                        detail))
                .toList();
    }

    /** A file that was taken over from a folder lacks its partition columns, and so has no counts for them. */
    private Map<Integer, String> constants(FileScanTask task) {
        Map<Integer, String> constants = new TreeMap<>(defaults);
        List<PartitionField> levels = task.spec().fields();
        for (int i = 0; i < levels.size(); i++) {
            NestedField source = schema.findField(levels.get(i).sourceId());
            Object value = task.partition().get(i, Object.class);
            if (levels.get(i).transform().isIdentity() && source != null) {
                constants.put(source.fieldId(), value == null ? "NULL" : Values.inKernel(source.type(), value));
            }
        }
        return constants;
    }

    private FileNotes.Deletes deletes(DeleteFile file) {
        if (file.format() == FileFormat.PUFFIN) {
            check(file, FileFormat.PUFFIN);
            return new FileNotes.Vector(file.location(), file.contentOffset(), file.contentSizeInBytes());
        }
        check(file, FileFormat.PARQUET);
        if (file.content() == FileContent.POSITION_DELETES) {
            return new FileNotes.Positions(file.location());
        }
        if (file.equalityFieldIds().stream().anyMatch(id -> schema.asStruct().field(id) == null)) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    file.location() + " deletes rows by a nested or dropped column, which is not supported");
        }
        return new FileNotes.Values(file.location(), file.equalityFieldIds());
    }

    private void check(ContentFile<?> file, FileFormat expected) {
        if (file.format() != expected || file.keyMetadata() != null) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "The table's file %s is %s. Pintail reads tables of plain Parquet files"
                            .formatted(file.location(), file.keyMetadata() == null ? file.format() : "encrypted"));
        }
        warehouse.checkReadable(file.location());
    }
}
