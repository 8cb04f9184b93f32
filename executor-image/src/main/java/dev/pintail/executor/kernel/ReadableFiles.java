package dev.pintail.executor.kernel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The files that an instance of the kernel may read, as they were when it was locked. It remembers footers by path, so it must
 * not meet another file under the same name.
 */
record ReadableFiles(Map<Path, Map<String, Object>> versions) {
    /** With more, a query outlasts the opening of a kernel by far. */
    private static final int FEW = 256;

    /** The files as they are now. One that is gone is left for the kernel to report. */
    static ReadableFiles of(List<Path> paths) {
        Map<Path, Map<String, Object>> versions = new HashMap<>();
        for (Path path : paths) {
            try {
                versions.put(path, Files.readAttributes(path, "unix:ino,size,ctime"));
            } catch (IOException _) {
                versions.put(path, Map.of());
            }
        }
        return new ReadableFiles(versions);
    }

    List<Path> paths() {
        return List.copyOf(versions.keySet());
    }

    boolean areFew() {
        return versions.size() <= FEW;
    }

    boolean include(ReadableFiles others) {
        return versions.entrySet().containsAll(others.versions.entrySet());
    }

    /** These and the earlier ones, unless that would be many. */
    ReadableFiles adding(ReadableFiles earlier) {
        Map<Path, Map<String, Object>> both = new HashMap<>(earlier.versions);
        both.putAll(versions);
        return both.size() <= FEW ? new ReadableFiles(both) : this;
    }
}
