package com.fasterxml.jackson.databind;

/** A version of Jackson that has nothing in common with Pintail's, so any mixing of the two fails. */
public class ObjectMapper {
    public static String owner() {
        return "my Jackson";
    }
}
