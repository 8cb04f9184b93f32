package dev.pintail.controlplane.fuzz;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.tree.Trees;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;

/** Changes statements, mostly in ways that keep to Spark's grammar and so get past the parser. */
final class SqlMutator {
    private final Corpus corpus;
    private final Map<String, List<Phrase>> phrases = new HashMap<>();
    private final ListMultimap<Integer, String> textsByRule = ArrayListMultimap.create();

    /** The part of a statement that one rule of the grammar matched. */
    private record Phrase(int rule, int from, int to) {
        String in(String sql) {
            return sql.substring(from, to);
        }

        String replacedIn(String sql, String other) {
            return sql.substring(0, from) + " " + other + " " + sql.substring(to);
        }

        boolean holds(Phrase other) {
            return !equals(other) && from <= other.from && other.to <= to;
        }
    }

    SqlMutator(Corpus corpus) {
        this.corpus = corpus;
        for (Corpus.Statement statement : corpus.statements()) {
            phrases.computeIfAbsent(statement.sql(), SqlMutator::parse)
                    .forEach(phrase -> textsByRule.put(phrase.rule(), phrase.in(statement.sql())));
        }
    }

    JobRequest request(Dice dice) {
        Corpus.Statement statement = dice.pick(corpus.statements());
        JobSettings settings = new JobSettings(null, dice.oneIn(2) ? null : 2, null, null);
        return statement.asking(mutate(statement.sql(), dice), settings);
    }

    private String mutate(String sql, Dice dice) {
        List<Phrase> all = Objects.requireNonNull(phrases.get(sql));
        Phrase any = dice.pick(all);
        List<Phrase> operands = all.stream()
                .filter(phrase -> phrase.rule() == SqlBaseParser.RULE_primaryExpression)
                .toList();
        Phrase operand = operands.isEmpty() ? any : dice.pick(operands);
        List<String> near = operands.stream().map(phrase -> phrase.in(sql)).toList();
        return switch (dice.below(10)) {
            case 0 -> any.replacedIn(sql, dice.oneIn(2) ? "" : dice.pick(Values.TEXTS));
            case 1 -> any.replacedIn(sql, dice.pick(textsByRule.get(any.rule())));
            case 2 ->
                any.replacedIn(
                        sql,
                        dice.pick(all.stream()
                                        .filter(other -> other.rule() == any.rule())
                                        .toList())
                                .in(sql));
            case 3, 4 -> any.replacedIn(sql, new Derivation(dice, textsByRule).of(any.rule()));
            case 5 -> nest(sql, any, all, dice);
            case 6 -> "SELECT " + expression(List.of(), 2, dice);
            default -> operand.replacedIn(sql, expression(near, 2, dice));
        };
    }

    /** Repeats what lies around a phrase within a larger one of the same rule. */
    private static String nest(String sql, Phrase inner, List<Phrase> all, Dice dice) {
        int times = dice.pick(List.of(2, 2, 3, 3, 5, 30, 300));
        return all.stream()
                .filter(outer -> outer.rule() == inner.rule() && outer.holds(inner))
                .reduce((_, nearer) -> nearer)
                .map(outer -> outer.replacedIn(
                        sql,
                        sql.substring(outer.from(), inner.from()).repeat(times)
                                + inner.in(sql)
                                + sql.substring(inner.to(), outer.to()).repeat(times)))
                .orElse("EXPLAIN " + sql);
    }

    private static String expression(List<String> near, int depth, Dice dice) {
        if (depth == 0 || dice.oneIn(4)) {
            return near.isEmpty() || dice.oneIn(2) ? constant(dice) : dice.pick(near);
        }
        Supplier<String> operand = () -> expression(near, dice.below(depth), dice);
        String call = "`" + dice.pick(Values.FUNCTIONS) + "`(" + String.join(", ", dice.some(3, operand)) + ")";
        return switch (dice.below(12)) {
            case 0 -> "CAST(" + operand.get() + " AS " + dice.pick(Values.TYPES) + ")";
            case 1, 2 ->
                "(" + operand.get() + dice.pick(List.of(" + ", " - ", " * ", " / ", " < ", " = ", " OR "))
                        + operand.get() + ")";
            case 3 -> "(SELECT " + operand.get() + ")";
            case 4 -> call + " OVER (ORDER BY " + operand.get() + ")";
            default -> call;
        };
    }

    private static String constant(Dice dice) {
        String text = dice.pick(Values.TEXTS);
        String quoted = "'" + text.replace("\\", "\\\\") + "'";
        return switch (dice.below(8)) {
            case 0, 1 -> String.valueOf(dice.pick(Values.INTEGERS));
            case 2 -> text + dice.pick(List.of("", "BD", "D", "F", "L", "Y"));
            case 3 -> dice.pick(List.of("DATE ", "TIMESTAMP ", "X", "INTERVAL ")) + quoted;
            case 4 -> "INTERVAL " + dice.pick(Values.INTEGERS) + dice.pick(List.of(" YEAR", " MONTH", " DAY", " HOUR"));
            case 5 -> "CAST(NULL AS " + dice.pick(Values.TYPES) + ")";
            default -> quoted;
        };
    }

    private static List<Phrase> parse(String sql) {
        // One letter for each of the text's chars, so that positions agree.
        StringBuilder upper = new StringBuilder();
        sql.chars().forEach(letter -> upper.append(letter < 128 ? Character.toUpperCase((char) letter) : 'X'));
        SqlBaseLexer lexer = new SqlBaseLexer(CharStreams.fromString(upper.toString()));
        SqlBaseParser parser = new SqlBaseParser(new CommonTokenStream(lexer));
        lexer.removeErrorListeners();
        parser.removeErrorListeners();
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        return Trees.getDescendants(parser.singleStatement()).stream()
                .flatMap(node -> node instanceof ParserRuleContext rule && rule.getStop() != null
                        ? Stream.of(new Phrase(
                                rule.getRuleIndex(),
                                rule.getStart().getStartIndex(),
                                rule.getStop().getStopIndex() + 1))
                        : Stream.empty())
                .filter(phrase -> phrase.from() < phrase.to())
                .toList();
    }
}
