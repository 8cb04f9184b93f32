package dev.pintail.executor.task;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises a query that only picks columns of one input, as the planner prints it. Any other goes to a kernel. */
final class PassThrough {
    private static final Pattern LAYER = Pattern.compile("SELECT (.+?) FROM \\((.+)\\) AS t", Pattern.DOTALL);
    private static final Pattern COLUMN = Pattern.compile("\\bt\\.c(\\d{1,6})\\b");

    private PassThrough() {}

    /** The positions of the columns that a query gives of the input at this position, if that is all that it does. */
    static Optional<List<Integer>> columns(String sql, int input, List<DataType> types) {
        if (sql.equals("SELECT * FROM " + KernelSql.input(input))) {
            return Optional.of(IntStream.range(0, types.size()).boxed().toList());
        }
        Matcher layer = LAYER.matcher(sql);
        return layer.matches()
                ? columns(layer.group(2), input, types).flatMap(inner -> select(layer.group(1), inner, types))
                : Optional.empty();
    }

    /** Prints the list as it would be if it only picked the columns that it names, with casts or without, and compares. */
    private static Optional<List<Integer>> select(String list, List<Integer> inner, List<DataType> types) {
        List<Integer> picked = new ArrayList<>();
        StringJoiner plain = new StringJoiner(", ");
        StringJoiner cast = new StringJoiner(", ");
        for (Matcher column = COLUMN.matcher(list); column.find(); ) {
            int position = Integer.parseInt(column.group(1));
            if (position >= inner.size()) {
                return Optional.empty();
            }
            String alias = " AS " + KernelSql.column(picked.size());
            picked.add(inner.get(position));
            plain.add(column.group() + alias);
            cast.add(KernelSql.cast(column.group(), types.get(picked.getLast())) + alias);
        }
        return list.equals(plain.toString()) || list.equals(cast.toString()) ? Optional.of(picked) : Optional.empty();
    }
}
