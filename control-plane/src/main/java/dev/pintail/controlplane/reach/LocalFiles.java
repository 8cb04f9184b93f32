package dev.pintail.controlplane.reach;

import com.google.common.base.Splitter;
import dev.pintail.controlplane.setting.Variables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What jobs may do with the files of the service's own machine. */
public sealed interface LocalFiles {
    /** Throws a {@link PintailException} that names the first variable that is wrong. */
    static LocalFiles from(Variables variables) {
        if (variables.choice("PINTAIL_EMBEDDED", "true", "false").equals(Optional.of("true"))) {
            return new All();
        }
        Allowed allowed = new Allowed(folders(variables, "PINTAIL_ALLOW_READ"), folders(variables, "PINTAIL_ALLOW"));
        if (variables
                .text("PINTAIL_POOL")
                .filter("kubernetes"::equalsIgnoreCase)
                .isEmpty()) {
            return allowed;
        }
        if (!allowed.readOnly().isEmpty() || !allowed.readWrite().isEmpty()) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "With PINTAIL_POOL=kubernetes no folder can be allowed, since pods share none. Unset PINTAIL_ALLOW and PINTAIL_ALLOW_READ");
        }
        return new NotShared();
    }

    private static List<Location> folders(Variables variables, String name) {
        return Splitter.on(File.pathSeparator)
                .omitEmptyStrings()
                .splitToStream(variables.text(name).orElse(""))
                .map(text -> folder(text, name))
                .toList();
    }

    private static Location folder(String text, String variable) {
        Location folder = Location.of(text);
        if (folder instanceof Location.Local(Path path) && Files.isDirectory(path)) {
            return folder;
        }
        throw new PintailException(
                ErrorCode.INVALID_REQUEST, variable + " must list folders that exist, and " + folder + " is not one");
    }

    /** Anything, since the service is embedded, and so its user's own. */
    record All() implements LocalFiles {}

    /** Only what a server's operator has allowed. */
    record Allowed(List<Location> readOnly, List<Location> readWrite) implements LocalFiles {}

    /** Nothing, since executors run on other machines. */
    record NotShared() implements LocalFiles {}
}
