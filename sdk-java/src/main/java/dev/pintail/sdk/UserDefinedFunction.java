package dev.pintail.sdk;

/** A user's function, for use in DataFrames. */
public final class UserDefinedFunction {
    private final String name;

    UserDefinedFunction(String name) {
        this.name = name;
    }

    /** A call of this function, even if another has since been given its name. */
    public Column apply(Column... arguments) {
        return functions.callUDF(name, arguments);
    }
}
