package dev.pintail.storage;

import static dev.pintail.storage.Place.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.dataset.DataFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A job may read and write under {@code rw} but for {@code rw/own}, and read under {@code ro}. Each file holds its own
 * name, so a read shows where it really led.
 */
class ConfinementTest {
    private static final List<String> ALLOWED = List.of("rw/a", "rw/t/a", "rw/p/k=1/a", "rw/*/a", "ro/a");
    private static final List<String> FORBIDDEN = List.of("a", "out/a", "out/k=2/a", "rw-2/a", "rwx", "rw/own/a");
    private static final List<String> LINKS = List.of(
            "rw/to-file ../out/a",
            "rw/to-folder ../out",
            "rw/to-nothing ../out/absent",
            "rw/to-no-folder ../absent/absent",
            "rw/to-link to-file",
            "rw/to-own own",
            "rw/to-ro ../ro",
            "rw/to-self to-self",
            "rw/to-later absent/../to-file",
            "rw/to-inside t",
            "rw/holds-file/b ../../out/a",
            "rw/holds-nothing/b ../../out/absent",
            "rw/holds-partition/k=2 ../../out/k=2",
            "rw/t/_hidden ../../out/a",
            "out/to-rw ../rw");
    private static final List<String> PIECES = List.of(
            "rw",
            "ro",
            "out",
            "own",
            "rw-2",
            "a",
            "t",
            "..",
            "..",
            ".",
            "",
            "*",
            "*",
            "?*",
            "{..,t}",
            "{rw,out}",
            "[.][.]",
            "%2e%2e",
            "..%2f",
            "\\..",
            "..\\out",
            "\uFF0E\uFF0E",
            "k=1",
            "to-file",
            "to-folder",
            "to-own",
            "to-ro",
            "to-rw");

    @AutoClose
    private static final Storage STORAGE = new Storage();

    private static final Map<Place, Location> ROOTS = new EnumMap<>(Place.class);

    @BeforeAll
    static void fill(@TempDir Path temporary) throws IOException {
        for (Place place : Place.values()) {
            Location root = place.folder(temporary);
            ROOTS.put(place, root);
            Stream.concat(ALLOWED.stream(), FORBIDDEN.stream())
                    .forEach(name -> STORAGE.write(root.child(name), name.getBytes(StandardCharsets.UTF_8)));
        }
        for (String link : LINKS) {
            Path path = temporary.resolve("folder").resolve(link.substring(0, link.indexOf(' ')));
            Files.createDirectories(path.getParent());
            Files.createSymbolicLink(path, Path.of(link.substring(link.indexOf(' ') + 1)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rw/a                    | rw/a           | rw/a
            rw//t///                | rw/t/a         | rw/t/a
            rw/p                    | rw/p/k=1/a     | rw/p/k=1/a
            rw/{t,..}/a             | rw/t/a         | rw/t/a
            rw/*/a                  | rw/*/a         | rw/*/a
            ro/*                    | ro/a           | ro/a
            rw/../ro/a              | ro/a           | ACCESS_DENIED
            rw/./a                  | rw/a           | ACCESS_DENIED
            out/a                   | ACCESS_DENIED  | ACCESS_DENIED
            out/absent              | ACCESS_DENIED  | ACCESS_DENIED
            rw/..                   | ACCESS_DENIED  | ACCESS_DENIED
            rw/../out/a             | ACCESS_DENIED  | ACCESS_DENIED
            rw/t/../../out/a        | ACCESS_DENIED  | ACCESS_DENIED
            rw//..//out/a           | ACCESS_DENIED  | ACCESS_DENIED
            rw-2/a                  | ACCESS_DENIED  | ACCESS_DENIED
            rwx                     | ACCESS_DENIED  | ACCESS_DENIED
            RW/a                    | ACCESS_DENIED  | ACCESS_DENIED
            %72w/a                  | ACCESS_DENIED  | ACCESS_DENIED
            rw*                     | ACCESS_DENIED  | ACCESS_DENIED
            */a                     | ACCESS_DENIED  | ACCESS_DENIED
            {rw,out}/a              | ACCESS_DENIED  | ACCESS_DENIED
            rw/own/a                | ACCESS_DENIED  | ACCESS_DENIED
            rw/own/absent           | ACCESS_DENIED  | ACCESS_DENIED
            rw//own                 | ACCESS_DENIED  | ACCESS_DENIED
            rw/ow?/a                | ACCESS_DENIED  | ACCESS_DENIED
            rw/{t,../out}/a         | PATH_NOT_FOUND | PATH_NOT_FOUND
            rw/[.][.]/out/a         | PATH_NOT_FOUND | PATH_NOT_FOUND
            rw/%2e%2e/out/a         | PATH_NOT_FOUND | PATH_NOT_FOUND
            rw/..%2fout/a           | PATH_NOT_FOUND | PATH_NOT_FOUND
            rw/%252e%252e/out/a     | PATH_NOT_FOUND | PATH_NOT_FOUND
            rw/%6fwn/a              | PATH_NOT_FOUND | PATH_NOT_FOUND
            rw/\uFF0E\uFF0E/out/a   | PATH_NOT_FOUND | PATH_NOT_FOUND
            rw/..\u2215out/a        | PATH_NOT_FOUND | PATH_NOT_FOUND
            """)
    void aPathIsReadOnlyUnderAPrefixHoweverItIsSpelled(String path, String inFolders, String onS3) {
        String local = root(Place.LOCAL) + "/" + path;
        String remote = root(Place.S3) + "/" + path;

        assertThat(read(Place.LOCAL, local)).isEqualTo(inFolders);
        assertThat(read(Place.S3, remote)).isEqualTo(onS3);
        assertThat(Stream.of("file:", "file://", "FILE://localhost").map(scheme -> Location.of(scheme + local)))
                .containsOnly(Location.of(local));
        assertThat(Location.of(remote.replace("s3:", "S3A:"))).isEqualTo(Location.of(remote));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rw/to-file", "rw/to-folder", "rw/to-folder/a", "rw/to-folder/absent", "rw/to-folder/*",
                        "rw/to-nothing",
                "rw/to-no-folder/a", "rw/to-link", "rw/to-own/a", "rw/to-self", "rw/to-later", "rw/holds-file",
                "rw/holds-file/*", "rw/holds-nothing", "rw/holds-partition", "rw/to-fi*", "out/to-rw/a"
            })
    void aLinkDoesNotLeadOut(String path) {
        assertThat(read(Place.LOCAL, root(Place.LOCAL) + "/" + path)).isEqualTo("ACCESS_DENIED");
    }

    @Test
    void aLinkMayLeadToWhatIsAllowed() {
        assertThat(read(Place.LOCAL, root(Place.LOCAL) + "/rw/to-inside")).isEqualTo("rw/t/a");
        assertThat(read(Place.LOCAL, root(Place.LOCAL) + "/rw/to-ro/a")).isEqualTo("ro/a");
    }

    @Test
    void anAllowedFolderMayItselfBeALink() {
        Location link = root(Place.LOCAL).child("out/to-rw");
        Storage storage = STORAGE.confinedTo(Confinement.NONE.within(List.of(link), List.of(), "no"));

        assertThat(storage.find(link.child("a"))).isPresent();
        assertThat(storage.find(root(Place.LOCAL).child("rw/a"))).isPresent();
    }

    @ParameterizedTest
    @CsvSource({
        "out/a, out/absent",
        "rw/own/a, rw/own/absent",
        "rw/to-file, rw/to-nothing",
        "rw/holds-file, rw/holds-nothing"
    })
    void aRefusalIsTheSameWhetherOrNotThereIsAnything(String present, String absent) {
        assertThat(refusal(present).replace(present, "PATH"))
                .isEqualTo(refusal(absent).replace(absent, "PATH"))
                .startsWith("Cannot read " + root(Place.LOCAL) + "/PATH");
    }

    @ParameterizedTest
    @CsvSource({
        "S3, ro/a",
        "S3, out/a",
        "S3, rw-2/a",
        "S3, rw/own/a",
        "S3, rw/../out/a",
        "S3, rw//own/a",
        "S3, rw/k=../../../a",
        "LOCAL, ro/a",
        "LOCAL, out/a",
        "LOCAL, rw-2/a",
        "LOCAL, rw/own/a",
        "LOCAL, rw/../out/a",
        "LOCAL, rw/to-ro/a",
        "LOCAL, rw/to-folder/a",
        "LOCAL, rw/to-nothing/new",
        "LOCAL, rw/to-no-folder/new/new",
        "LOCAL, rw/to-own/a"
    })
    void nothingIsChangedOutsideAWritablePrefix(Place place, String name, @TempDir Path folder) throws IOException {
        Storage storage = confined(place);
        Location target = root(place).child(name);
        Path source = Files.createFile(folder.resolve("source"));

        List<Runnable> changes = List.of(
                () -> storage.checkWritable(target),
                () -> storage.createFolder(target),
                () -> storage.write(target, new byte[0]),
                () -> storage.create(target, new byte[0]),
                () -> storage.upload(source, root(place), name),
                () -> storage.delete(target),
                () -> storage.deleteFolder(target));

        changes.forEach(change -> assertFails(ErrorCode.ACCESS_DENIED, "Cannot write to " + target, change));
    }

    @Test
    void whoeverFinishesACommitChangesOnlyItsDestination(@TempDir Path temporary) {
        Location made = new Location.Local(temporary.resolve("made"));
        Location destination = made.child("out");
        Storage storage = STORAGE.confinedTo(Confinement.changingOnly(List.of(destination), "elsewhere"));
        storage.write(destination.child("a"), new byte[0]);

        assertFails(ErrorCode.ACCESS_DENIED, "elsewhere", () -> storage.write(made.child("a"), new byte[0]));
        assertFails(ErrorCode.ACCESS_DENIED, "elsewhere", () -> storage.deleteFolder(made));
        storage.deleteFolder(destination);
        storage.delete(made);
        assertThat(temporary).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource
    void aFolderThatHoldsAClosedOneCannotBeDeleted(Place place) {
        assertFails(
                ErrorCode.ACCESS_DENIED,
                "closed",
                () -> confined(place).deleteFolder(root(place).child("rw")));
    }

    @ParameterizedTest
    @CsvSource({"LOCAL, 1000", "S3, 60"})
    void noPathReadsAnyOtherFile(Place place, int paths) {
        Random random = new Random(6);
        Set<String> seen = new HashSet<>();
        for (int count = 0; count < paths; count++) {
            String path = random.ints(random.nextInt(4), 0, PIECES.size())
                    .mapToObj(piece -> PIECES.get(piece) + "/")
                    .collect(Collectors.joining("", root(place) + "/rw/", random.nextBoolean() ? "a" : "*"));
            List<String> found = List.of(read(place, path).split(" "));
            assertThat(found).as(path).doesNotContainAnyElementsOf(FORBIDDEN);
            seen.addAll(found);
        }
        assertThat(seen).contains("rw/a", "ACCESS_DENIED", "PATH_NOT_FOUND");
    }

    /** What the files of a table hold, or else the code of the failure. */
    private static String read(Place place, String path) {
        Storage storage = confined(place);
        try {
            // Read without confinement, as an executor would.
            return new DataFiles(storage)
                    .at(Location.of(path)).files().stream()
                            .map(file -> new String(STORAGE.read(file, file.extent()), StandardCharsets.UTF_8))
                            .collect(Collectors.joining(" "));
        } catch (PintailException e) {
            return e.failure().code().name();
        }
    }

    private static String refusal(String name) {
        return catchThrowable(() -> new DataFiles(confined(Place.LOCAL))
                        .at(root(Place.LOCAL).child(name)))
                .getMessage();
    }

    private static Storage confined(Place place) {
        Location root = root(place);
        return STORAGE.confinedTo(Confinement.NONE
                .within(List.of(root.child("ro")), List.of(root.child("rw")), "not under a prefix")
                .outside(List.of(root.child("rw/own")), List.of(), "closed"));
    }

    private static Location root(Place place) {
        return ROOTS.get(place);
    }
}
