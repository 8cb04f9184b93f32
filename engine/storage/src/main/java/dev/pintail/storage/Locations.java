package dev.pintail.storage;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.net.URL;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the forms in which users write paths. */
final class Locations {
    private static final Pattern URL = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+)://([^/]*)(.*)", Pattern.DOTALL);
    private static final Pattern FILE_SCHEME = Pattern.compile("(?i)^file:(//(localhost)?)?(?=/(?!/))");
    private static final Pattern BUCKET = Pattern.compile("[\\w.-]+");

    /** Much that is done with a path is done for each folder above it too. */
    private static final int MOST_SLASHES = 256;

    private static final int LONGEST = 65_536;

    private Locations() {}

    static Location parse(String text, Path workingDirectory) {
        if (text.isBlank()) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, "A path cannot be empty");
        }

        String path = FILE_SCHEME.matcher(text).replaceFirst("");
        Matcher url = URL.matcher(path);
        return url.matches() ? remote(url.group(1), url.group(2), url.group(3)) : local(path, workingDirectory);
    }

    static void checkSize(String path) {
        if (path.length() > LONGEST || CharMatcher.is('/').countIn(path) > MOST_SLASHES) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A path may have at most " + LONGEST + " characters and " + MOST_SLASHES + " slashes");
        }
    }

    private static Location remote(String scheme, String bucket, String path) {
        if (!Set.of("s3", "s3a").contains(scheme.toLowerCase(Locale.ROOT))) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Cannot use this " + scheme + ":// URL. Give a local path, or a file:///, s3:// or s3a:// URL");
        }
        if (!BUCKET.matcher(bucket).matches()) {
            // The URL is not repeated, since it may hold keys.
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "An S3 URL has the form s3://bucket/path. Keys and the endpoint come from the AWS variables");
        }
        return new Location.S3(
                bucket, String.join("/", Splitter.on('/').omitEmptyStrings().split(path)));
    }

    private static Location local(String path, Path workingDirectory) {
        String expanded =
                path.equals("~") || path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
        try {
            return new Location.Local(
                    workingDirectory.resolve(expanded).toAbsolutePath().normalize());
        } catch (InvalidPathException e) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, "Not a valid path: " + e.getMessage(), e);
        }
    }
}
