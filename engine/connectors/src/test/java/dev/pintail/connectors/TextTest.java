package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ByteRange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class TextTest extends Harness {
    @Test
    void everyCutGivesEachLineOnce() {
        Table table = text(file("notes", "\uFEFF\n\"a,\r\n\r\r\uFEFFé\0\n\nz"));
        assertThat(table.schema()).isEqualTo(fields("value:string"));
        Split whole = table.splits(List.of()).getFirst();
        for (long cut = 1; cut < whole.to(); cut++) {
            List<Split> halves = Stream.of(new ByteRange(0, cut), new ByteRange(cut, whole.to()))
                    .map(range ->
                            Splits.of(Splits.file(whole), range.start(), range.end(), new DataSize(range.length())))
                    .toList();
            assertThat(rows(table, halves, "FROM input0")).containsExactly("", "\"a,", "", "", "\uFEFFé\0", "", "z");
        }
    }

    @Test
    void manyPagesKeepTheirOrderPackedOrNot() throws IOException {
        Random random = new Random(8);
        List<String> endings = List.of("\n", "\r\n", "\r");
        String text = IntStream.range(0, 20_000)
                .mapToObj(line ->
                        (line % 9 == 0 ? "" : line + "é".repeat(line == 5_000 ? 800_000 : random.nextInt(150)))
                                + endings.get(random.nextInt(3)))
                .collect(Collectors.joining());
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(text.getBytes(StandardCharsets.UTF_8));
        }
        for (String path : List.of(file("a.log", text), onS3(file("a.log.gz", packed.toByteArray())))) {
            assertThat(rows(text(path))).isEqualTo(text.lines().toList());
        }
        Table cut = text(file("b.gz", Arrays.copyOf(packed.toByteArray(), packed.size() - 9)));
        assertFails(ErrorCode.BAD_FILE, "truncated", () -> rows(cut));
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void replacesBytesThatAreNotUtf8() {
        assertThat(rows(text(file("a.txt", "café\nok".getBytes(StandardCharsets.ISO_8859_1)))))
                .containsExactly("caf\uFFFD", "ok");
        assertFails(ErrorCode.BAD_FILE, "UTF-16", () -> text(file("b.txt", "café".getBytes(StandardCharsets.UTF_16))));
    }

    @Test
    void anEmptyFileHasNoLine() {
        assertThat(rows(text(file("a", "")))).isEmpty();
        assertThat(rows(text(file("b", "\uFEFF")))).isEmpty();
        assertThat(rows(text(file("c", "\n")))).containsExactly("");
    }

    @Test
    void refusesWhatItCannotRead() {
        Table table = text(file("a", "x".repeat(32 << 20)));
        assertFails(ErrorCode.LIMIT_EXCEEDED, "a line of 32", () -> rows(table));
        file("a", "changed");
        assertFails(ErrorCode.INPUT_CHANGED, "changed", () -> rows(table));
        assertFails(
                ErrorCode.UNSUPPORTED,
                "one string column",
                () -> table(new Source("a", "text", fields("n:int"), Map.of())));
    }

    @Test
    void optionsSayWhatAValueIs() {
        file("a", "é\r\n1;;\"2;".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(rows(table(new Source("a", "text", List.of(), options("lineSep", ";", "encoding", "latin1")))))
                .containsExactly("é\r\n1", "", "\"2");
        assertThat(rows(table(new Source("a", "text", List.of(), options("wholetext", "true")))))
                .containsExactly("\uFFFD\r\n1;;\"2;");
    }

    private Table text(String path) {
        return table(new Source(path, "text", List.of(), Map.of()));
    }
}
