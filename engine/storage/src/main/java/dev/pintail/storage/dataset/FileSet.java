package dev.pintail.storage.dataset;

import dev.pintail.storage.StoredFile;
import java.util.List;

/**
 * The data files of a table.
 *
 * @param partitionColumns the columns that the innermost folders of every file name, outermost first
 */
public record FileSet(List<StoredFile> files, List<String> partitionColumns) {}
