package dev.pintail.connectors.partition;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Location;
import dev.pintail.storage.dataset.PartitionFolders;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A column whose values are in the names of folders.
 *
 * @param height how far above a file its folder is, from 1 for the file's own
 * @param zone that of timestamps
 */
record PartitionColumn(Field field, int height, ZoneId zone) {
    /** The type that the files' folders at this height suggest. */
    static DataType inferredType(int height, List<Location> files) {
        return PartitionValues.infer(files.stream()
                .flatMap(file -> text(folder(file, height)).stream())
                .collect(Collectors.toSet()));
    }

    /** The column's value in a file, as kernel SQL to be cast to its type. */
    String literal(Location file) {
        return value(file)
                .map(text -> field.type() == Primitive.TIMESTAMP
                        ? LocalDateTime.parse(text).atZone(zone).toInstant().toString()
                        : text)
                .map(KernelSql::string)
                .orElse("NULL");
    }

    /**
     * The column's value in a file, spelled for the kernel to cast; empty for null.
     *
     * @throws PintailException {@code BAD_FILE} if the folder names no value of the column's type
     */
    private Optional<String> value(Location file) {
        Location folder = folder(file, height);
        return text(folder)
                .map(text -> PartitionValues.parse(text, field.type())
                        .orElseThrow(() -> new PintailException(
                                ErrorCode.BAD_FILE,
                                "%s: the value '%s' of the partition column '%s' is not a valid %s"
                                        .formatted(
                                                folder,
                                                text,
                                                field.name(),
                                                field.type().typeName()))));
    }

    ColumnStatistics statistics(List<Location> files) {
        Set<String> values =
                files.stream().flatMap(file -> value(file).stream()).collect(Collectors.toSet());
        List<BigDecimal> positions = values.stream()
                .flatMap(value -> PartitionValues.position(value, field.type()).stream())
                .sorted()
                .toList();
        return new ColumnStatistics(
                positions.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new ValueRange(positions.getFirst(), positions.getLast())),
                OptionalLong.of(Math.max(1, values.size())),
                DataSize.ZERO,
                Schemas.width(field.type()));
    }

    private static Location folder(Location file, int height) {
        return file.upwards().skip(height).findFirst().orElseThrow();
    }

    private static Optional<String> text(Location folder) {
        return PartitionFolders.value(folder.name());
    }
}
