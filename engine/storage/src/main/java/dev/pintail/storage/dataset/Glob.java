package dev.pintail.storage.dataset;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Matches one segment of a path, with Hadoop's syntax: {@code *}, {@code ?}, {@code [a-c]} and {@code {a,b}}. */
final class Glob {
    private static final Pattern SPECIAL = Pattern.compile("[*?\\[{\\\\]");

    private Glob() {}

    static boolean isPattern(String text) {
        return SPECIAL.matcher(text).find();
    }

    static Predicate<String> matcher(String segment) {
        try {
            PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + segment.replace("[^", "[!"));
            return name -> name.equals(segment) || matcher.matches(Path.of(name));
        } catch (PatternSyntaxException notAPattern) {
            return segment::equals;
        }
    }
}
