package dev.pintail.e2e.answers;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A statement with all that it depends on.
 *
 * @param definitions the earlier statements whose answer was {@link Answer.Defined}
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
        StringBuilder outermost = new StringBuilder();
        int depth = 0;
        for (char symbol : QUOTED_OR_COMMENT.matcher(sql).replaceAll(" ").toCharArray()) {
            depth += symbol == '(' ? 1 : symbol == ')' ? -1 : 0;
            outermost.append(depth == 0 ? symbol : ' ');
        }
        return ORDER_BY.matcher(outermost).find();
    }
}
