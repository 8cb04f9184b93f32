package dev.pintail.controlplane.fuzz;

import com.google.common.collect.ListMultimap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;

/** Makes up text for a rule by a random walk of Spark's grammar, which reaches clauses that no recorded case has. */
final class Derivation {
    private static final ATN GRAMMAR = SqlBaseParser._ATN;
    private static final int MOST_STEPS = 2000;

    /** For the tokens that have more than one spelling. */
    private static final Map<Integer, String> SPELLINGS = Map.of(
            SqlBaseLexer.IDENTIFIER, "id",
            SqlBaseLexer.BACKQUOTED_IDENTIFIER, "`k`",
            SqlBaseLexer.STRING_LITERAL, "'1'",
            SqlBaseLexer.DOUBLEQUOTED_STRING, "\"a\"",
            SqlBaseLexer.INTEGER_VALUE, "1",
            SqlBaseLexer.DECIMAL_VALUE, "1.5",
            SqlBaseLexer.EXPONENT_VALUE, "1e9",
            SqlBaseLexer.EQ, "=",
            SqlBaseLexer.LTE, "<=",
            SqlBaseLexer.GTE, ">=");

    private final Dice dice;
    private final ListMultimap<Integer, String> known;
    private final StringJoiner text = new StringJoiner(" ");
    private int steps;

    /** Takes real texts by their rules, at which the walk often stops so that names resolve. */
    Derivation(Dice dice, ListMultimap<Integer, String> known) {
        this.dice = dice;
        this.known = known;
    }

    String of(int rule) {
        walk(rule, 0);
        return text.toString();
    }

    private void walk(int rule, int depth) {
        ATNState state = GRAMMAR.ruleToStartState[rule];
        while (!(state instanceof RuleStopState) && steps++ < MOST_STEPS) {
            Transition next = dice.pick(List.of(state.getTransitions()));
            if (next instanceof RuleTransition inner) {
                if (known.containsKey(inner.ruleIndex) && dice.below(3) <= depth) {
                    text.add(dice.pick(known.get(inner.ruleIndex)));
                } else {
                    walk(inner.ruleIndex, depth + 1);
                }
                state = inner.followState;
            } else {
                if (next.label() != null) {
                    text.add(spelling(dice.pick(next.label().toList())));
                }
                state = next.target;
            }
        }
    }

    private static String spelling(int token) {
        return token == Token.EOF
                ? ""
                : SPELLINGS.getOrDefault(
                        token, SqlBaseLexer.VOCABULARY.getDisplayName(token).replace("'", ""));
    }
}
