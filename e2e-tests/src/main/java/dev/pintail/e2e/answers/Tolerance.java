package dev.pintail.e2e.answers;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes from an answer what two right ones need not share. */
public final class Tolerance {
    private static final MathContext DIGITS = new MathContext(12);
    private static final Pattern FINITE = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");

    private Tolerance() {}

    /** A double's text, rounded to 12 significant digits: the last digits of a sum depend on the order of its terms. */
    public static String rounded(String value) {
        double number = FINITE.matcher(value).matches()
                ? new BigDecimal(value).round(DIGITS).doubleValue()
                : 0;
        return number == 0 ? value : String.valueOf(number);
    }

    /** The answer with its doubles {@link #rounded}. */
    public static Answer roundingDoubles(Answer answer) {
        if (!(answer instanceof Answer.Rows table)) {
            return answer;
        }
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (List<@Nullable String> row : table.rows()) {
            List<@Nullable String> values = new ArrayList<>(row);
            for (int column = 0; column < values.size(); column++) {
                String value = values.get(column);
                if (value != null && table.columns().get(column).type().equalsIgnoreCase("double")) {
                    values.set(column, rounded(value));
                }
            }
            rows.add(values);
        }
        return new Answer.Rows(table.columns(), rows);
    }

    /**
     * The rows with each run that ties in the key columns put in a fixed order. If there are as many as the limit, that may
     * have cut the last run anywhere, so only its keys are kept.
     */
    public static Answer settlingTies(Answer.Rows table, List<Integer> keys, int limit) {
        Function<List<@Nullable String>, List<@Nullable String>> key =
                row -> keys.stream().<@Nullable String>map(row::get).toList();
        List<List<@Nullable String>> rows = new ArrayList<>(table.rows());
        int start = 0;
        for (int end = 1; end <= rows.size(); end++) {
            if (end == rows.size() || !key.apply(rows.get(end)).equals(key.apply(rows.get(start)))) {
                List<List<@Nullable String>> run = rows.subList(start, end);
                if (end == limit && rows.size() == limit) {
                    run.replaceAll(key::apply);
                }
                run.sort(Comparator.comparing(List::toString));
                start = end;
            }
        }
        return new Answer.Rows(table.columns(), rows);
    }
}
