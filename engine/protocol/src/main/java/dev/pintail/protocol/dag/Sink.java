package dev.pintail.protocol.dag;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Map;

/** Where the rows of a node go. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Sink {
    int input();

    /** Keeps the rows for the client to fetch. */
    record Collect(int input) implements Sink {}

    /** Replaces the data files in a folder. Option keys are in lower case. */
    record OverwriteDirectory(int input, String path, String format, Map<String, String> options) implements Sink {}
}
