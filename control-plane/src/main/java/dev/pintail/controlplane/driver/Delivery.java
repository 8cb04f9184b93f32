package dev.pintail.controlplane.driver;

import dev.pintail.connectors.Sinks;
import dev.pintail.planner.Plan;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.dataset.SaveRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where the rows of one of a job's sinks go. */
sealed interface Delivery {
    /** To the job's result folder. Rows that are kept stay longer than those that are collected, and have no limit. */
    record ToResult(List<Field> schema, Location folder, Optional<DataSize> limit) implements Delivery {}

    /** To a folder of the user's, by way of a commit. */
    record ToFolder(Sink.Write sink, Location folder, SaveRules rules) implements Delivery {
        Output staged(Location staging) {
            return new Output.DataFiles(staging.toString(), sink.format(), sink.options(), sink.partitionBy());
        }
    }

    /** Checks all that can be checked without changing anything, and gives each target a folder of its own. */
    static List<Delivery> of(
            List<Plan.Target> targets, Path workingDirectory, Location results, DataSize largestResult, Storage reach)
            throws IOException {
        List<Delivery> deliveries = targets.stream()
                .<Delivery>map(target -> target.sink() instanceof Sink.Write write
                        ? new ToFolder(
                                write,
                                Location.parse(write.path(), workingDirectory),
                                Sinks.check(write, target.schema()))
                        : new ToResult(
                                target.schema(),
                                results,
                                Optional.of(largestResult).filter(_ -> target.sink() instanceof Sink.Collect)))
                .toList();
        // First, so that a refusal names the user's own path and tells nothing of what is there.
        folders(deliveries).forEach(reach::checkWritable);
        checkApart(folders(deliveries));
        return deliveries;
    }

    /** The users' folders among these. */
    static List<Location> folders(List<Delivery> deliveries) {
        return deliveries.stream()
                .flatMap(delivery -> delivery instanceof ToFolder write ? Stream.of(write.folder()) : Stream.empty())
                .toList();
    }

    /** One commit would replace another's files, or be refused because of them when it was too late. */
    private static void checkApart(List<Location> folders) throws IOException {
        if (folders.size() < 2) {
            return;
        }
        Set<Location> places = new HashSet<>();
        for (Location folder : folders) {
            Location place = folder instanceof Location.Local(Path path)
                    ? new Location.Local(path.toFile().getCanonicalFile().toPath())
                    : folder;
            if (!places.add(place)) {
                throw new PintailException(
                        ErrorCode.INVALID_REQUEST,
                        "Two of the job's outputs go to " + place + ". Give each a folder of its own");
            }
        }
        for (Location place : places) {
            place.upwards().skip(1).filter(places::contains).findFirst().ifPresent(outer -> {
                throw new PintailException(
                        ErrorCode.INVALID_REQUEST,
                        "The job's output " + place + " is inside its output " + outer
                                + ". Give each a folder of its own");
            });
        }
    }
}
