package dev.pintail.tables.write;

import dev.pintail.connectors.parquet.NumberedFile;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Product;
import dev.pintail.storage.Listing;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.dataset.PartitionFolders;
import dev.pintail.tables.schema.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;

/** The folder in which one write's tasks put their data files. No snapshot names any of them until it commits. */
record WrittenFiles(Storage storage, Location folder, Schema schema, PartitionSpec spec) {
    /** The files of the winning attempts that hold rows, once a power cut could not lose them. */
    List<DataFile> describe(Product product) {
        List<Location> files = product.files().stream()
                .map(file -> Location.of(file.location()))
                .toList();
        Location table = folder.parent().flatMap(Location::parent).orElseThrow();
        Parallel.forEach(
                files.stream()
                        .flatMap(file -> file.upwards().takeWhile(place -> place.isWithin(table)))
                        .distinct()
                        .toList(),
                storage::flush);
        return Parallel.map(files, this::describe).stream()
                .filter(file -> file.recordCount() > 0)
                .toList();
    }

    /** Deletes what other attempts left. */
    void keepOnly(List<DataFile> files) {
        keepOnly(
                folder,
                files.stream()
                        .flatMap(file -> Location.of(file.location()).upwards())
                        .collect(Collectors.toSet()));
    }

    private void keepOnly(Location within, Set<Location> kept) {
        if (!kept.contains(within)) {
            storage.deleteFolder(within);
            return;
        }
        Listing listing = storage.list(within);
        listing.files().stream()
                .map(StoredFile::location)
                .filter(file -> !kept.contains(file))
                .forEach(storage::delete);
        Parallel.forEach(listing.folders(), inner -> keepOnly(inner, kept));
    }

    private DataFile describe(Location location) {
        StoredFile stored = storage.find(location)
                .orElseThrow(() -> new PintailException(
                        ErrorCode.INPUT_CHANGED,
                        location + " was deleted before it could be committed. Its table may have been dropped"));
        NumberedFile file = NumberedFile.read(storage, stored);
        return DataFiles.builder(spec)
                .withPath(location.toString())
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(stored.size().bytes())
                .withPartition(partition(location))
                .withMetrics(FooterMetrics.of(schema, file.groups()))
                .withSplitOffsets(
                        file.groups().stream().map(NumberedFile.Group::offset).toList())
                .build();
    }

    private PartitionData partition(Location file) {
        PartitionData partition = new PartitionData(spec.partitionType());
        List<Location> levels =
                file.upwards().skip(1).limit(spec.fields().size()).toList().reversed();
        for (int i = 0; i < levels.size(); i++) {
            Optional<String> text = PartitionFolders.value(levels.get(i).name());
            if (text.isPresent()) {
                partition.set(
                        i, Values.ofPartition(partition.getType(i), text.get().substring(1)));
            }
        }
        return partition;
    }
}
