package dev.pintail.e2e.answers;

import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An answer as lines of text, which are equal when two engines agree. A file of recordings has a paragraph for each:
 *
 * <pre>
 * &gt; SELECT 1 AS a, NULL AS b         the title: the statement, or its name
 * : ["a int","b void"]               the columns, then the rows: sorted, unless the statement orders them
 * ["1",null]
 * # 5000 rows, sha256 8c1f0a7d...    after the first rows, where there are many
 * ! DIVIDE_BY_ZERO                   in place of columns and rows, where the statement fails
 * </pre>
 */
public record Recording(String title, List<String> lines) {
    private static final String TITLE = "> ";
    private static final String COLUMNS = ": ";
    private static final String FAILURE = "! ";
    private static final int MOST_ROWS = 60;
    private static final int ROWS_BEFORE_DIGEST = 5;
    private static final int SHORT_DIGEST = 16;

    public static Recording of(String title, Query query, Answer answer) {
        if (answer instanceof Answer.Rows table) {
            return new Recording(title, lines(query, table));
        }
        return new Recording(
                title, answer instanceof Answer.Failed failed ? List.of(FAILURE + failed.condition()) : List.of());
    }

    public static List<Recording> read(Path file) throws IOException {
        return Pattern.compile("\n\n")
                .splitAsStream(Files.readString(file))
                .filter(paragraph -> !paragraph.isEmpty())
                .map(Recording::parse)
                .toList();
    }

    public static void write(Path file, List<Recording> recordings) throws IOException {
        Files.writeString(file, recordings.stream().map(Recording::paragraph).collect(Collectors.joining("\n")));
    }

    /** The same with one short line in place of columns and rows, for where there are many answers to keep. */
    public Recording digested() {
        return failure().isPresent()
                ? this
                : new Recording(
                        title, List.of("# " + digest(String.join("\n", lines)).substring(0, SHORT_DIGEST)));
    }

    /** The error condition, if the statement failed. */
    public Optional<String> failure() {
        return lines.stream()
                .filter(line -> line.startsWith(FAILURE))
                .map(line -> line.substring(FAILURE.length()))
                .findFirst();
    }

    private static List<String> lines(Query query, Answer.Rows table) {
        Stream<String> encoded = table.rows().stream().map(Json::write);
        List<String> rows = (query.ordered() ? encoded : encoded.sorted()).toList();
        List<String> lines = new ArrayList<>();
        lines.add(COLUMNS
                + Json.write(table.columns().stream()
                        .map(column -> column.name() + " " + column.type())
                        .toList()));
        if (rows.size() <= MOST_ROWS) {
            lines.addAll(rows);
        } else {
            lines.addAll(rows.subList(0, ROWS_BEFORE_DIGEST));
            lines.add("# " + rows.size() + " rows, sha256 " + digest(String.join("\n", rows)));
        }
        return lines;
    }

    private static String digest(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Recording parse(String paragraph) {
        return new Recording(
                paragraph
                        .lines()
                        .filter(line -> line.startsWith(TITLE))
                        .map(line -> line.substring(TITLE.length()))
                        .collect(Collectors.joining("\n")),
                paragraph.lines().filter(line -> !line.startsWith(TITLE)).toList());
    }

    private String paragraph() {
        return Stream.concat(title.lines().map(line -> TITLE + line), lines.stream())
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
