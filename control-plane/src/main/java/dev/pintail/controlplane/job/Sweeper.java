package dev.pintail.controlplane.job;

import com.google.common.base.Suppliers;
import dev.pintail.controlplane.store.Artifacts;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Deletes what has expired in an archive, unless an unfinished job needs it. Any number of services may do so at once. */
final class Sweeper {
    private static final Logger LOG = Logger.getLogger(Sweeper.class);
    private static final Duration LONGEST_UPLOAD = Duration.ofDays(1);

    private final Archive archive;
    private final JobFolders folders;
    private final Duration history;
    private final InstantSource clock;

    Sweeper(Archive archive, JobFolders folders, Duration history, InstantSource clock) {
        this.archive = archive;
        this.folders = folders;
        this.history = history;
        this.clock = clock;
    }

    void sweep() {
        sweepApart("results", () -> {
            archive.sessions().forgetLapsed(clock.instant());
            deleteExpiredResults(_ -> true);
        });
        sweepApart("history", this::forgetOldHistory);
        sweepApart(
                "spooled shuffles",
                () -> folders.deleteSpools(job -> archive.store()
                        .find(job)
                        .map(stored -> stored.status().state().ended())
                        .orElse(true)));
        sweepApart("artifacts", this::deleteExpiredArtifacts);
        sweepApart(
                "abandoned uploads",
                () -> folders.dropUploadsBegunBefore(clock.instant().minus(LONGEST_UPLOAD)));
    }

    /** Of the chosen jobs only, so that a failure to delete tells no tenant of another's. */
    void deleteExpiredResults(Predicate<JobStatus> chosen) {
        deleteUnneededResults(archive.store().expiredResults(clock.instant()).stream()
                .filter(chosen)
                .toList());
    }

    /** A job is stored before it looks for kept rows, so it either finds them expired or is seen here to need them. */
    void deleteUnneededResults(List<JobStatus> expired) {
        Supplier<Set<Location>> needed = needed((tenant, needs) ->
                needs.keepers().stream().filter(JobNames::isId).map(keeper -> folders.result(tenant, keeper)));
        Parallel.forEach(expired, job -> {
            if (!needed.get().contains(archive.resultFolder(job))) {
                folders.deleteResult(job);
                archive.store().forgetResult(job.id());
            }
        });
    }

    /** One folder that cannot be deleted must not leave everything else to pile up. */
    private static void sweepApart(String what, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            LOG.warnf("Cannot yet clean up %s: %s", what, Failure.of(e).message());
        }
    }

    private void forgetOldHistory() {
        Instant oldest = clock.instant().minus(history);
        archive.store().forgetJobsEndedBefore(oldest);
        archive.learnedMemory().forgetLearnedBefore(oldest);
        archive.scaling().forgetBefore(oldest);
    }

    private void deleteExpiredArtifacts() {
        Supplier<Set<Artifacts.Upload>> needed = needed(
                (tenant, needs) -> needs.artifacts().stream().map(artifact -> new Artifacts.Upload(tenant, artifact)));
        try {
            archive.artifacts().deleteExpired(upload -> needed.get().contains(upload));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What unfinished jobs need, found when it is first asked for. */
    private <T> Supplier<Set<T>> needed(BiFunction<String, Needs, Stream<T>> kind) {
        return Suppliers.memoize(() ->
                archive
                        .store()
                        .ofUnfinishedRequests((tenant, request) -> kind.apply(tenant, Needs.of(request)))
                        .stream()
                        .flatMap(Function.identity())
                        .collect(Collectors.toSet()));
    }
}
