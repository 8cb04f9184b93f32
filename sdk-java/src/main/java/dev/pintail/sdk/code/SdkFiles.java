package dev.pintail.sdk.code;

import java.util.List;
import java.util.Set;

/** Tells Pintail's own files on a class path from the user's. The service has its own copy of them. */
final class SdkFiles {
    private static final List<String> FOLDERS =
            List.of("dev/pintail/sdk/", "dev/pintail/protocol/", "dev/pintail/shaded/", "pintail/");
    /** One file of each of our artifacts: the SDK, the protocol and the embedded service. */
    private static final Set<String> MARKERS = Set.of(
            "dev/pintail/sdk/code/Shipper.class",
            "dev/pintail/protocol/code/Code.class",
            "pintail/bin/pintail-service");

    private SdkFiles() {}

    static boolean hasClass(String name) {
        return name.startsWith("dev.") && hasFile(name.replace('.', '/'));
    }

    /** The user's files among those of one jar or folder, which has some of ours if it is a fat jar. */
    static List<String> without(List<String> files) {
        return files.stream().anyMatch(MARKERS::contains)
                ? files.stream().filter(file -> !hasFile(file)).toList()
                : files;
    }

    private static boolean hasFile(String name) {
        return FOLDERS.stream().anyMatch(name::startsWith);
    }
}
