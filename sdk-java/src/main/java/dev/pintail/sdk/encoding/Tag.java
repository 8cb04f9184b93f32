package dev.pintail.sdk.encoding;

/** The first byte of a tagged value. {@link #SCALAR} is last, since the position of a {@link ScalarFormat} is added to it. */
enum Tag {
    /** Ends a collection. It is least, so that a list sorts before the longer ones that start with it. */
    END,
    NULL,
    STRING,
    INT,
    LONG,
    DOUBLE,
    /** A class, by its name or its place in the {@link Vocabulary}, then the constant's ordinal. */
    ENUM,
    /** A class, then the properties of the record or bean. A primitive one has no tag. */
    SHAPE,
    LIST,
    SET,
    MAP,
    ENTRY,
    OPTIONAL,
    ROW,
    BYTES,
    /** A class, then the length and the elements. */
    ARRAY,
    SERIALISED,
    SCALAR;

    private static final Tag[] ALL = values();

    static Tag of(int code) {
        return ALL[Math.min(code, ALL.length - 1)];
    }

    @SuppressWarnings("EnumOrdinal") // Tagged bytes are read by the version that wrote them.
    int code() {
        return ordinal();
    }
}
