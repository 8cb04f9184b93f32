package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.DataType;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value computed for each row. It is immutable, and is checked when it is given to a DataFrame. An operand that is not a
 * column is taken as a literal.
 */
public final class Column {
    private final List<Expression> outputs;
    private final Operator.@Nullable SortKey order;

    Column(Expression expression) {
        this(List.of(expression), null);
    }

    private Column(List<Expression> outputs, Operator.@Nullable SortKey order) {
        this.outputs = outputs;
        this.order = order;
    }

    /** A star that stands for the columns of one DataFrame. */
    static Column all(List<Expression> columns) {
        return new Column(columns, null);
    }

    /** A column as it is, or any other value as a literal. */
    static Column of(@Nullable Object value) {
        return value instanceof Column column ? column : new Column(Expressions.literal(value));
    }

    static Column call(String function, @Nullable Object... operands) {
        return new Column(Expressions.call(
                function,
                Arrays.stream(operands).map(operand -> of(operand).value()).toList()));
    }

    public Column equalTo(@Nullable Object other) {
        return call("=", this, other);
    }

    public Column notEqual(@Nullable Object other) {
        return call("!=", this, other);
    }

    /** Like {@link #equalTo}, but null equals null and nothing else. */
    public Column eqNullSafe(@Nullable Object other) {
        return call("<=>", this, other);
    }

    public Column gt(Object other) {
        return call(">", this, other);
    }

    public Column geq(Object other) {
        return call(">=", this, other);
    }

    public Column lt(Object other) {
        return call("<", this, other);
    }

    public Column leq(Object other) {
        return call("<=", this, other);
    }

    /** Both bounds are included. */
    public Column between(Object lower, Object upper) {
        return geq(lower).and(leq(upper));
    }

    public Column isin(@Nullable Object... values) {
        return isInCollection(Arrays.asList(values));
    }

    public Column isInCollection(Collection<? extends @Nullable Object> values) {
        return values.isEmpty()
                ? of(false)
                : call("in", Stream.concat(Stream.of(this), values.stream()).toArray());
    }

    public Column isNull() {
        return call("isnull", this);
    }

    public Column isNotNull() {
        return call("isnotnull", this);
    }

    public Column isNaN() {
        return call("isnan", this);
    }

    public Column and(Column other) {
        return chain("and", other);
    }

    public Column or(Column other) {
        return chain("or", other);
    }

    public Column plus(Object other) {
        return call("+", this, other);
    }

    public Column minus(Object other) {
        return call("-", this, other);
    }

    public Column multiply(Object other) {
        return call("*", this, other);
    }

    public Column divide(Object other) {
        return call("/", this, other);
    }

    public Column mod(Object other) {
        return call("%", this, other);
    }

    public Column bitwiseAND(Object other) {
        return call("&", this, other);
    }

    public Column bitwiseOR(Object other) {
        return call("|", this, other);
    }

    public Column bitwiseXOR(Object other) {
        return call("^", this, other);
    }

    public Column like(String pattern) {
        return call("like", this, pattern);
    }

    public Column ilike(String pattern) {
        return call("ilike", this, pattern);
    }

    public Column rlike(String pattern) {
        return call("rlike", this, pattern);
    }

    public Column contains(Object other) {
        return call("contains", this, other);
    }

    public Column startsWith(Object other) {
        return call("startswith", this, other);
    }

    public Column endsWith(Object other) {
        return call("endswith", this, other);
    }

    /** Positions count from 1. */
    public Column substr(Object start, Object length) {
        return call("substr", this, start, length);
    }

    /** An array's element, counted from 0, or a map's value. */
    public Column getItem(Object key) {
        return call("subscript", this, key);
    }

    public Column getField(String name) {
        return getItem(name);
    }

    /** Adds a branch to {@link functions#when}. */
    public Column when(Column condition, @Nullable Object value) {
        return branches("when", condition.value(), of(value).value());
    }

    /** The value of {@link functions#when} if no condition holds, which is otherwise null. */
    public Column otherwise(@Nullable Object value) {
        return branches("otherwise", of(value).value());
    }

    /** Converts to a type such as {@code "int"}. A value that does not convert fails the job, which names this call. */
    public Column cast(String type) {
        return cast(TypeText.type(type));
    }

    public Column cast(DataType type) {
        return new Column(new Expression.Cast(value(), type, false, Origins.caller()));
    }

    /** Like {@link #cast(String)}, but a value that does not convert gives null. */
    @SuppressWarnings("checkstyle:MethodName") // Spark's name.
    public Column try_cast(String type) {
        return new Column(new Expression.Cast(value(), TypeText.type(type), true, Origins.caller()));
    }

    /** Computes this aggregate or ranking function over a window. */
    public Column over(WindowSpec window) {
        if (value() instanceof Expression.Call function) {
            return new Column(window.over(function));
        }
        throw Origins.mistake(ErrorCode.INVALID_QUERY, "over() must directly follow an aggregate or ranking function");
    }

    /** Computes this aggregate over all rows. */
    public Column over() {
        return over(WindowSpec.ALL_ROWS);
    }

    public Column as(String name) {
        return new Column(new Expression.Named(value(), name));
    }

    public Column alias(String name) {
        return as(name);
    }

    /** Ascending, with nulls first. */
    public Column asc() {
        return sorted(new Operator.SortKey(value(), false, null));
    }

    /** Descending, with nulls last. */
    public Column desc() {
        return sorted(new Operator.SortKey(value(), true, null));
    }

    @SuppressWarnings("checkstyle:MethodName") // Spark's name.
    public Column asc_nulls_first() {
        return asc();
    }

    @SuppressWarnings("checkstyle:MethodName") // Spark's name.
    public Column asc_nulls_last() {
        return sorted(new Operator.SortKey(value(), false, false));
    }

    @SuppressWarnings("checkstyle:MethodName") // Spark's name.
    public Column desc_nulls_first() {
        return sorted(new Operator.SortKey(value(), true, true));
    }

    @SuppressWarnings("checkstyle:MethodName") // Spark's name.
    public Column desc_nulls_last() {
        return desc();
    }

    /** What this adds to a select list, names and all. */
    List<Expression> outputs() {
        if (order != null) {
            throw Origins.mistake(ErrorCode.INVALID_QUERY, "A sort order can be used only to sort");
        }
        return outputs;
    }

    /** The one value, without its name. */
    Expression value() {
        if (outputs().size() != 1) {
            throw Origins.mistake(ErrorCode.INVALID_QUERY, "A DataFrame's * can be used only in select or struct");
        }
        return outputs.get(0) instanceof Expression.Named named ? named.expression() : outputs.get(0);
    }

    Operator.SortKey sortKey() {
        return order != null ? order : new Operator.SortKey(value(), false, null);
    }

    private Column sorted(Operator.SortKey key) {
        return new Column(outputs, key);
    }

    /** Keeps a chain flat, so that one built in a loop does not reach the limit on nesting. */
    private Column chain(String function, Column other) {
        return value() instanceof Expression.Call call && call.function().equals(function)
                ? extended(call, other.value())
                : call(function, this, other);
    }

    private Column branches(String method, Expression... more) {
        if (value() instanceof Expression.Call call
                && call.function().equals("when")
                && call.arguments().size() % 2 == 0) {
            return extended(call, more);
        }
        throw Origins.mistake(ErrorCode.INVALID_QUERY, method + "() must follow when(), and cannot follow otherwise()");
    }

    private static Column extended(Expression.Call call, Expression... more) {
        return new Column(Expressions.call(
                call.function(),
                Stream.concat(call.arguments().stream(), Arrays.stream(more)).toList()));
    }
}
