package dev.pintail.connectors.format;

import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import dev.pintail.storage.StoredFile;
import java.util.List;

/** Converts between splits and files. The sizes of a file's splits add up to the file's. */
public final class Splits {
    private Splits() {}

    public static Split of(StoredFile file, long from, long to, DataSize size) {
        return new Split(file.location().toString(), file.version(), file.size(), from, to, size);
    }

    public static StoredFile file(Split split) {
        return new StoredFile(Location.of(split.location()), split.version(), split.fileSize());
    }

    public static DataSize size(List<Split> splits) {
        return splits.stream().map(Split::size).reduce(DataSize.ZERO, DataSize::plus);
    }

    public static boolean isWholeFile(Split split) {
        return split.size().equals(split.fileSize());
    }

    /** Joins each run of splits that follow one another in a file into one. */
    public static List<Split> merge(List<Split> splits) {
        return Runs.of(splits, (first, next) -> first.location().equals(next.location()) && first.to() == next.from())
                .stream()
                .map(run -> new Split(
                        run.getFirst().location(),
                        run.getFirst().version(),
                        run.getFirst().fileSize(),
                        run.getFirst().from(),
                        run.getLast().to(),
                        size(run)))
                .toList();
    }
}
