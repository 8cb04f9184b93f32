package dev.pintail.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import dev.pintail.e2e.support.S3Area;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The lines that the jobs which succeeded have written below {@code out}. Files are read without Pintail's help, so a
 * job that failed and still left a row is found too.
 */
final class Ledger {
    private static final int MOST_SHOWN = 10;

    private final S3Area area;
    private final Map<String, List<String>> expected = new HashMap<>();

    Ledger(S3Area area) {
        this.area = area;
    }

    /** A line starts with the partition folders that it is in. */
    synchronized void appended(String folder, List<String> lines) {
        expected.computeIfAbsent(folder, _ -> new ArrayList<>()).addAll(lines);
    }

    /** It is checked at once, since the next overwrite would hide a fault. */
    void replaced(String folder, List<String> lines) {
        synchronized (this) {
            expected.put(folder, new ArrayList<>(lines));
        }
        assertSame(lines, read(folder), folder);
    }

    List<String> read(String folder) {
        return area.files().stream()
                .filter(file -> file.startsWith(folder + "/") && file.endsWith(".csv"))
                .flatMap(file -> {
                    String partition = file.substring(folder.length() + 1, file.lastIndexOf('/') + 1);
                    return area.text(file).lines().map(line -> partition + line);
                })
                .toList();
    }

    synchronized void assertAllRowsAreThereOnce() {
        List<String> all = expected.entrySet().stream()
                .flatMap(folder ->
                        folder.getValue().stream().map(line -> folder.getKey().substring("out/".length()) + "/" + line))
                .toList();
        assertSame(all, read("out"), "out");
    }

    private static void assertSame(List<String> wanted, List<String> found, String folder) {
        assertThat(surplus(wanted, found)).as("rows lost from %s", folder).isEmpty();
        assertThat(surplus(found, wanted))
                .as("rows doubled or astray in %s", folder)
                .isEmpty();
    }

    private static List<String> surplus(List<String> these, List<String> those) {
        return Multisets.difference(HashMultiset.create(these), HashMultiset.create(those)).stream()
                .limit(MOST_SHOWN)
                .toList();
    }
}
