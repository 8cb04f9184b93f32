package dev.pintail.planner.limit;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.Locale;

/** How large a query may be. Each is far above real use, and is checked before the work that it bounds is done. */
public enum Limit {
    TOKENS(500_000, "has over %,d words and symbols of SQL, with the views that it was sent with"),
    NUMBER_LENGTH(1000, "has a number or an interval of over %,d characters"),
    BRACKET_DEPTH(200, "has brackets nested over %,d deep"),
    /** A level of an expression or a subquery takes several of the grammar's rules. */
    RULE_DEPTH(5000, "has SQL nested over %,d rules of the grammar deep"),
    PARSER_STATES(20_000, "has SQL that takes the parser over %,d new states to read"),
    NODES(100_000, "has over %,d nodes in its DAG"),
    EXPRESSION_DEPTH(600, "has expressions nested over %,d deep"),
    OPERATOR_DEPTH(3000, "has operators or views nested over %,d deep"),
    OPERATORS(10_000, "has over %,d operators once its views and subqueries are expanded"),
    /** Aliases and BETWEEN repeat their operands, so a short text can stand for a huge expression. */
    EXPRESSION_PARTS(250_000, "has an expression of over %,d parts once its aliases are expanded"),
    PARTS(2_000_000, "has over %,d parts, counting each operator's columns and expressions"),
    COLUMNS(25_000, "has over %,d columns side by side"),
    TYPE_DEPTH(100, "has a type nested over %,d deep"),
    TYPE_PARTS(25_000, "has a type of over %,d parts"),
    GROUPING_SETS(4096, "has over %,d grouping sets"),
    OVERLAPPING_WINDOWS(20_000, "puts each row in over %,d time windows"),
    KERNEL_TEXT(16_000_000, "comes to over %,d characters once its views and aliases are expanded"),
    VALUE_TEXT(500_000, "computes a variable, a name or a statement of over %,d characters"),
    COMPUTATIONS(100, "needs over %,d jobs to work out its names and parameters"),
    IMMEDIATE_DEPTH(100, "has EXECUTE IMMEDIATE nested over %,d deep"),
    SETTINGS(1000, "has over %,d settings in its session"),
    STAGES(5000, "has over %,d stages"),
    TASK_INPUTS(2_000_000, "has over %,d tasks, counting each once for each of its inputs");

    private final int most;
    private final String excess;

    Limit(int most, String excess) {
        this.most = most;
        this.excess = excess;
    }

    public int most() {
        return most;
    }

    /** Throws {@code LIMIT_EXCEEDED} if the amount is over this limit. It is also a {@link Checkpoint}. */
    public void check(long amount) {
        Checkpoint.pass();
        if (amount > most) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "The query " + String.format(Locale.ROOT, excess, most));
        }
    }
}
