package dev.pintail.protocol.code;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.type.DataType;
import java.util.List;

/** A Java function that a DAG calls by name. Arguments are cast to its parameters. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface UserFunction {
    String name();

    List<DataType> parameters();

    DataType type();

    /** The same function under another name. */
    UserFunction named(String other);

    /**
     * The step reads any other columns, then the arguments, then a boolean guard. It writes the other columns as they
     * are, and then the result, which is null without a call wherever the guard is not true.
     */
    record Scalar(String name, List<DataType> parameters, DataType type, Code code) implements UserFunction {
        @Override
        public UserFunction named(String other) {
            return new Scalar(other, parameters, type, code);
        }
    }

    /**
     * Both steps read rows that start with any number of key columns, and write the keys and one more column.
     *
     * @param partial reads the arguments in any order, and writes binary states, any number for each key
     * @param finish reads those states, sorted by key, and writes the result once for each key. With no key columns it
     *     writes exactly one row
     */
    record Aggregate(String name, List<DataType> parameters, DataType type, Code partial, Code finish)
            implements UserFunction {
        @Override
        public UserFunction named(String other) {
            return new Aggregate(other, parameters, type, partial, finish);
        }
    }
}
