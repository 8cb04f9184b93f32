package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.store.WinStore;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.scheduler.Legacy;
import dev.pintail.scheduler.Win;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Matches a job's recorded wins with the shuffle output that the last leader's executors are handing over. */
record Inheritance(Storage storage, Location spool) {
    /** For executors to notice that their leader has gone, and copy a little. */
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(2);

    private static final Duration POLL = Duration.ofMillis(100);
    private static final long SLOW_BYTES_PER_MILLISECOND = 25_000;

    /** Waits a while for the outputs that unfinished stages will read, and returns the wins by stage, oldest first. */
    Map<String, List<Legacy>> collect(String job, List<WinStore.Entry> entries) throws InterruptedException {
        List<Win> awaited = awaited(entries);
        long start = System.nanoTime();
        Map<String, String> addresses = list(job);
        while (isWorthWaiting(awaited, addresses, Duration.ofNanos(System.nanoTime() - start))) {
            Thread.sleep(POLL);
            addresses = list(job);
        }
        Map<String, String> found = addresses;
        return entries.stream()
                .sorted(Comparator.comparingInt(
                        entry -> entry.win().attempt().id().attempt()))
                .collect(Collectors.groupingBy(
                        WinStore.Entry::stage,
                        HashMap::new,
                        Collectors.mapping(
                                entry -> new Legacy(entry.win(), Optional.ofNullable(found.get(fileName(entry.win())))),
                                Collectors.toList())));
    }

    /** The wins of the stages that no finished stage has read. */
    private static List<Win> awaited(List<WinStore.Entry> entries) {
        Set<String> consumed = entries.stream().collect(Collectors.groupingBy(WinStore.Entry::stage)).values().stream()
                .filter(ofStage -> ofStage.stream()
                                .map(entry -> entry.win().attempt().id().task())
                                .distinct()
                                .count()
                        == ofStage.getFirst().tasks())
                .flatMap(ofStage -> ofStage.getFirst().reads().stream())
                .collect(Collectors.toSet());
        return entries.stream()
                .filter(entry -> !consumed.contains(entry.stage()))
                .map(WinStore.Entry::win)
                .filter(Win::hasShuffle)
                .toList();
    }

    /** Their executors may be dead, so this allows about as long as copying takes, and no longer than making them again. */
    private static boolean isWorthWaiting(List<Win> awaited, Map<String, String> addresses, Duration waited) {
        if (awaited.stream().map(Inheritance::fileName).allMatch(addresses::containsKey)) {
            return false;
        }
        Metrics all = awaited.stream().map(win -> win.attempt().metrics()).reduce(Metrics.NONE, Metrics::plus);
        Duration copying = Duration.ofMillis(all.shuffleBytes().bytes() / SLOW_BYTES_PER_MILLISECOND);
        return waited.compareTo(LEAST_PATIENCE.plus(Collections.min(List.of(copying, all.taskTime())))) < 0;
    }

    private Map<String, String> list(String job) {
        return storage.list(spool.child(job)).files().stream()
                .map(StoredFile::location)
                .collect(Collectors.toMap(Location::name, Location::toString));
    }

    private static String fileName(Win win) {
        return ToExecutor.Spool.fileName(win.attempt().id());
    }
}
