package dev.pintail.e2e.answers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A file of statements, each of which ends with a semicolon at the end of a line. Lines that start with two hyphens are
 * comments. A view or setting holds for the rest of the file, which must drop the tables that it creates.
 */
public record CaseFile(Path path) {
    private static final Pattern END_OF_STATEMENT = Pattern.compile(";[ \\t]*(?:\n|\\z)");

    /** Where Spark's answers to this file are recorded. */
    public Path answers() {
        return path.resolveSibling(path.getFileName().toString().replaceFirst("(\\.sql)?$", ".answers"));
    }

    public List<String> statements() throws IOException {
        return statements(Files.readString(path));
    }

    /** The statements in the text of such a file. */
    public static List<String> statements(String file) {
        String text = file.lines()
                .filter(line -> !line.isBlank() && !line.strip().startsWith("--"))
                .collect(Collectors.joining("\n"));
        return END_OF_STATEMENT.splitAsStream(text).map(String::strip).toList();
    }

    /** Has an engine answer the statements, in order. */
    public List<Answered> runOn(Function<Query, Answer> engine) throws IOException {
        List<String> definitions = new ArrayList<>();
        List<Answered> answered = new ArrayList<>();
        for (String sql : statements()) {
            Query query = new Query(sql, List.copyOf(definitions), Map.of());
            Answer answer = engine.apply(query);
            if (answer instanceof Answer.Defined defined) {
                definitions.addAll(defined.definitions());
            }
            answered.add(new Answered(query, answer));
        }
        return answered;
    }

    /** A statement and its answer. */
    public record Answered(Query query, Answer answer) {
        public Recording recording() {
            return Recording.of(query.sql(), query, answer);
        }
    }
}
