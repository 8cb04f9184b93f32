package com.google.common.base;

/** A version of Guava that has nothing in common with Pintail's, so any mixing of the two fails. */
public class Strings {
    public static String owner() {
        return "my Guava";
    }
}
