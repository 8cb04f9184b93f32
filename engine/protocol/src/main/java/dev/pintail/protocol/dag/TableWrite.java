package dev.pintail.protocol.dag;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.catalog.IfExists;
import dev.pintail.protocol.catalog.TableDefinition;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a job's rows do to a table. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface TableWrite {
    /** They become a new table. The definition's columns are theirs, whatever it lists. */
    record Create(TableDefinition definition, IfExists ifExists) implements TableWrite {}

    /**
     * They are converted to the table's columns, and added. A column that they do not fill is null.
     *
     * @param columns the columns that they fill, in order; empty for all that the partition leaves
     * @param byName whether their own names say which columns and fields they fill
     * @param partition values for partition columns, as text, which also confine what is replaced
     */
    record Insert(List<String> columns, boolean byName, Map<String, @Nullable String> partition, Replaced replaced)
            implements TableWrite {}

    /** They take the place of these data files. */
    record Rewrite(List<String> files) implements TableWrite {}

    /** They are the rows of the table's compactable files, and take their place. */
    record Compact() implements TableWrite {}

    /** Which of a table's rows an insert takes the place of. */
    enum Replaced {
        NOTHING,
        /** Static overwrite. */
        EVERYTHING,
        /** Dynamic overwrite: the partitions that it has rows for. */
        WRITTEN_PARTITIONS,
        /** An overwrite with no mode stated, which fails if the two modes would differ. */
        UNSTATED;

        /** Of an overwrite, given {@code partitionOverwriteMode}. */
        public static Replaced byOverwrite(Optional<String> mode) {
            return switch (mode.orElse("").toLowerCase(Locale.ROOT)) {
                case "" -> UNSTATED;
                case "static" -> EVERYTHING;
                case "dynamic" -> WRITTEN_PARTITIONS;
                default ->
                    throw new PintailException(
                            ErrorCode.INVALID_QUERY, "partitionOverwriteMode must be static or dynamic");
            };
        }
    }
}
