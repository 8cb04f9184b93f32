package dev.pintail.storage;

import java.util.Comparator;
import java.util.List;

/** What a folder directly holds, hidden names included, in order of name. */
public record Listing(List<StoredFile> files, List<Location> folders) {
    public Listing {
        files = files.stream()
                .sorted(Comparator.comparing(file -> file.location().toString()))
                .toList();
        folders = folders.stream().sorted(Comparator.comparing(Location::name)).toList();
    }

    public boolean isEmpty() {
        return files.isEmpty() && folders.isEmpty();
    }
}
