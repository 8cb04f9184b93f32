package dev.pintail.storage.dataset;

import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of one try at locking a folder, and of the files that go with it. No name is ever used twice, so whatever
 * a process does to them, however late, cannot touch another try's.
 *
 * <p>The lock's own file holds a {@link Claim}. Its marker is created once, by whoever comes first: the holder puts
 * its {@link Change} there, which <em>seals</em> the lock, and anyone who would take the lock away leaves it empty.
 * The lock goes before its marker, and a marker without its lock means nothing.
 *
 * @param takeover how often the job had been taken over by then
 */
record Lock(Location folder, String job, int takeover, String nonce) {
    /** How every name that a commit puts in a folder starts. */
    static final String PREFIX = "_pintail-";

    private static final String LOCK = ".lock";
    private static final String MARKER = ".commit";
    private static final Pattern NAME = Pattern.compile(PREFIX + "([\\w-]+)\\.(\\d{1,9})\\.(\\w+)\\.(?:lock|commit)");

    static Lock fresh(Location folder, String job, int takeover) {
        return new Lock(
                folder,
                job,
                takeover,
                HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits()));
    }

    /** The lock of which this is the file or the marker. */
    static Optional<Lock> of(StoredFile file) {
        Matcher name = NAME.matcher(file.name());
        return file.location()
                .parent()
                .filter(_ -> name.matches())
                .map(folder -> new Lock(folder, name.group(1), Integer.parseInt(name.group(2)), name.group(3)));
    }

    /** The locks that have a file or a marker among these. */
    static List<Lock> among(List<StoredFile> files) {
        return files.stream().flatMap(file -> of(file).stream()).distinct().toList();
    }

    /** The folders of which this one is a partition, since their locks can cover it too. */
    static List<Location> tablesAbove(Location folder) {
        return folder.upwards()
                .takeWhile(PartitionFolders::isPartition)
                .flatMap(partition -> partition.parent().stream())
                .toList();
    }

    /** The locks and markers of a table above a user's path, where they need have no rights. */
    static List<StoredFile> filesAbove(Storage storage, Location table) {
        return LoggedTables.ifAllowed(
                        () -> Optional.of(storage.list(table, PREFIX).files()))
                .orElse(List.of());
    }

    Location file() {
        return folder.child(PREFIX + id() + LOCK);
    }

    Location marker() {
        return folder.child(PREFIX + id() + MARKER);
    }

    Staging staging(Storage storage) {
        return new Staging(storage, folder, job);
    }

    boolean exists(Storage storage) {
        return storage.find(file()).isPresent();
    }

    /** What the marker holds, unless it is empty. That counts only if the lock is then found to exist. */
    Optional<Change> change(Storage storage) {
        return Documents.read(storage, marker(), Change.class);
    }

    private String id() {
        return job + "." + takeover + "." + nonce;
    }
}
