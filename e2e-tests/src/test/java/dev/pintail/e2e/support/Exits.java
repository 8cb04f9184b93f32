package dev.pintail.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Exit;
import java.util.regex.Pattern;

/** What users are promised about how a command fails. */
public final class Exits {
    public static final int USER = 1;
    public static final int USAGE = 2;
    public static final int RESOURCES = 3;
    public static final int SYSTEM = 4;

    private static final Pattern STACK_TRACE = Pattern.compile("(?m)^\\s+at [\\w$./]+\\(|Caused by:|\\w+Exception\\b");
    private static final int MOST_LINES = 6;

    private Exits() {}

    /** The command exited with this code, wrote no result, and gave one short message that has each of the phrases. */
    public static void assertFailed(Exit exit, int code, String... phrases) {
        assertThat(exit.code()).as("the code of %s", exit).isEqualTo(code);
        assertThat(exit.out()).as("standard output").isEmpty();
        assertThat(exit.err()).doesNotContainPattern(STACK_TRACE);
        assertThat(exit.err().lines()).hasSizeBetween(1, MOST_LINES).doesNotHaveDuplicates();
        for (String phrase : phrases) {
            assertThat(exit.err()).containsIgnoringCase(phrase);
        }
    }
}
