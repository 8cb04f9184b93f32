package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Recognises tables whose own log says which files count, from their root or from anywhere inside. */
final class LoggedTables {
    private static final String ICEBERG_LOG = "metadata";
    private static final Map<String, String> KINDS = Map.of(
            "_delta_log",
            "a Delta Lake table",
            ".hoodie",
            "a Hudi table",
            "_spark_metadata",
            "the output of a Spark stream",
            ICEBERG_LOG,
            "an Iceberg table");

    private LoggedTables() {}

    /** Says what table has one of these folders for its log, as in "x is a Hudi table". */
    static Optional<String> withLogAmong(Storage storage, List<Location> folders) {
        List<Location> candidates = folders.stream()
                .filter(folder -> KINDS.containsKey(folder.name()))
                .toList();
        return Parallel.map(candidates, log -> ifAllowed(() -> describe(storage, log))).stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Says what table has this file or folder among its data. */
    static Optional<String> around(Storage storage, Location path) {
        return withLogAmong(
                storage,
                path.upwards()
                        .takeWhile(inner -> !Tree.isHidden(inner.name()))
                        .flatMap(inner -> inner.parent().stream()
                                .flatMap(outer -> KINDS.keySet().stream()
                                        .filter(log -> !log.equals(ICEBERG_LOG)
                                                || inner.name().equals("data"))
                                        .map(outer::child)))
                        .toList());
    }

    /** Looks above a user's path, where they need have no rights. */
    static <T> Optional<T> ifAllowed(Supplier<Optional<T>> look) {
        try {
            return look.get();
        } catch (PintailException e) {
            if (e.failure().code() == ErrorCode.ACCESS_DENIED) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static Optional<String> describe(Storage storage, Location log) {
        boolean isLog = log.name().equals(ICEBERG_LOG)
                ? storage.list(log).files().stream()
                        .anyMatch(file -> file.name().contains(".metadata.json"))
                : storage.exists(log);
        return log.parent().filter(_ -> isLog).map(table -> table + " is " + KINDS.get(log.name()));
    }
}
