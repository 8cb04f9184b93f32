package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps an overwrite from writing {@code month=1} beside {@code month=01}, which it was meant to replace. */
final class PaddedPartitions {
    private static final Pattern LEADING_ZEROS = Pattern.compile("(?<==)0+(?=\\d+(/|$))");
    private static final Pattern NUMBERED = Pattern.compile("[^=]+=\\d+");

    private PaddedPartitions() {}

    /** Checks the partitions that a write names by their values. Both sets are relative to the folder. */
    static void checkNoneStandsFor(Set<String> written, Set<String> present, Location folder) {
        for (String partition : present) {
            if (!written.contains(partition) && written.contains(unpadded(partition))) {
                throw refuse(folder, partition);
            }
        }
    }

    /** Checks the partitions that a write would create on its path. */
    static void checkNoneBeside(Storage storage, Location destination) {
        destination
                .upwards()
                .takeWhile(PartitionFolders::isPartition)
                .filter(partition -> NUMBERED.matcher(partition.name()).matches())
                .flatMap(partition -> LoggedTables.ifAllowed(() -> paddedInPlaceOf(storage, partition)).stream())
                .findFirst()
                .ifPresent(padded -> {
                    throw refuse(destination, padded);
                });
    }

    private static Optional<String> paddedInPlaceOf(Storage storage, Location partition) {
        List<String> names = storage.list(partition.parent().orElseThrow()).folders().stream()
                .map(Location::name)
                .toList();
        return names.contains(partition.name())
                ? Optional.empty()
                : names.stream()
                        .filter(name -> unpadded(name).equals(partition.name()))
                        .findFirst();
    }

    private static String unpadded(String partition) {
        return LEADING_ZEROS.matcher(partition).replaceAll("");
    }

    private static PintailException refuse(Location destination, String padded) {
        return Destinations.refuse(
                destination,
                "the partition '%s' would stay beside the new '%s'. Write that column as a string with its zeros, or rename the folder"
                        .formatted(padded, unpadded(padded)));
    }
}
