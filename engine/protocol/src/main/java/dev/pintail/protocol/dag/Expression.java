package dev.pintail.protocol.dag;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value computed for each row. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Expression {
    /**
     * A constant.
     *
     * @param value the text that casts to it; for binary, hex digits; for an interval, the count of its type's unit
     */
    record Literal(DataType type, @Nullable String value) implements Expression {}

    /**
     * A column, perhaps qualified by its table and followed by struct fields.
     *
     * @param otherwise what the name stands for if no column has it, such as a variable's value
     */
    record Column(
            List<String> name,
            @Nullable Origin origin,
            @Nullable Expression otherwise) implements Expression {
        public Column(List<String> name, @Nullable Origin origin) {
            this(name, origin, null);
        }
    }

    /**
     * The column that came from this position, counted from 0, in an earlier node's output. It tells apart columns of the
     * same name, as on the two sides of a self-join.
     */
    record NodeColumn(int node, int position, String name) implements Expression {}

    /** Every column, or every column of the named table or struct, less the columns and fields that are excepted. */
    record Star(List<String> qualifier, List<List<String>> except) implements Expression {
        public Star(List<String> qualifier) {
            this(qualifier, List.of());
        }
    }

    /** The output at this position, counted from 1, as a grouping or sorting key. */
    record Ordinal(int position) implements Expression {}

    /** Names an output column. */
    record Named(Expression expression, String name) implements Expression {}

    /**
     * A function or an operator, by its Spark name, such as {@code upper}, {@code +}, {@code and} or {@code in}. Only
     * an aggregate function may be distinct or have a filter.
     */
    record Call(
            String function,
            List<Expression> arguments,
            boolean distinct,
            @Nullable Expression filter,
            @Nullable Origin origin)
            implements Expression {}

    /**
     * An aggregate or ranking function over a window of rows.
     *
     * @param frame null for Spark's default: the whole partition or, if it is ordered, up to the current row's last peer
     */
    record Over(
            Call call,
            List<Expression> partitionBy,
            List<Operator.SortKey> orderBy,
            @Nullable Frame frame) implements Expression {}

    /**
     * The part of a partition that a window function sees.
     *
     * @param rows whether distance counts rows, or else is a difference in the one sort key
     */
    record Frame(boolean rows, Edge start, Edge end) {
        /** Where an edge is, from the current row. */
        public enum Side {
            PRECEDING,
            CURRENT,
            FOLLOWING
        }

        /** One end of a frame, at a constant distance. With none it is unbounded, or the current row. */
        public record Edge(Side side, @Nullable Expression distance) {
            public static final Edge FIRST = new Edge(Side.PRECEDING, null);
            public static final Edge CURRENT = new Edge(Side.CURRENT, null);
            public static final Edge LAST = new Edge(Side.FOLLOWING, null);
        }
    }

    /** As a grouping key: groups by each of these sets in turn. The calls {@code rollup} and {@code cube} are short for it. */
    record GroupingSets(List<List<Expression>> sets) implements Expression {}

    /** Converts a value. One that does not convert is an error, or null if {@code orNull} is set. */
    record Cast(
            Expression expression,
            DataType type,
            boolean orNull,
            @Nullable Origin origin) implements Expression {}

    /** The one value that a node yields, or null if it has no row. The node may use the enclosing query's columns. */
    record ScalarSubquery(int node) implements Expression {}

    /**
     * A call of a function that is written in SQL. The body sees the parameters, and no column of the caller's.
     *
     * @param shown how many of the arguments a column's name shows
     * @param timeZone the one that the body is bound in
     */
    record Invocation(
            List<String> function,
            List<Argument> arguments,
            int shown,
            Expression body,
            String timeZone,
            @Nullable Origin origin)
            implements Expression {}

    /** The value for a parameter of a SQL function. A default cannot use the caller's columns. */
    record Argument(Field parameter, Expression value, boolean byDefault) {}

    /** Whether a node has a row. */
    record Exists(int node) implements Expression {}

    /** Whether a node has a row equal to the values. */
    record InSubquery(List<Expression> values, int node) implements Expression {}
}
