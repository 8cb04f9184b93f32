package dev.pintail.e2e.answers;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A statement with all that it depends on.
 *
 * @param definitions those of each earlier {@link Answer.Defined}
 * @param tables paths of Parquet tables, by name
 */
public record Query(String sql, List<String> definitions, Map<String, String> tables) {
    private static final Pattern QUOTED_OR_COMMENT =
            Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|--.*+");
    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\border\\s+by\\b");

    public static Query of(String sql, Map<String, String> tables) {
        return new Query(sql, List.of(), tables);
    }

    /** Whether the statement fixes the order of its rows: it has an ORDER BY outside all brackets. */
    public boolean ordered() {
        return ORDER_BY.matcher(outermost(sql)).find();
    }

    /** The statement with its comments blanked, and dots in place of what is quoted or in brackets. */
    public static String outermost(String sql) {
        String bare = QUOTED_OR_COMMENT
                .matcher(sql)
                .replaceAll(part -> (part.group().startsWith("--") ? " " : ".")
                        .repeat(part.group().length()));
        StringBuilder outermost = new StringBuilder();
        int depth = 0;
        for (int at = 0; at < bare.length(); at++) {
            char symbol = bare.charAt(at);
            depth += symbol == '(' ? 1 : symbol == ')' ? -1 : 0;
            outermost.append(depth == 0 ? symbol : '.');
        }
        return outermost.toString();
    }
}
