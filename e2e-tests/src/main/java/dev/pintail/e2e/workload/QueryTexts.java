package dev.pintail.e2e.workload;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** The benchmarks' queries, which the build takes from Spark's tests jar. */
public final class QueryTexts {
    private QueryTexts() {}

    public static String read(String benchmark, String name) {
        try {
            return Resources.toString(
                    Resources.getResource(QueryTexts.class, "/" + benchmark + "/" + name + ".sql"),
                    StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
