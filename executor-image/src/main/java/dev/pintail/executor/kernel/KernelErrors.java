package dev.pintail.executor.kernel;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the kernel's error text into a failure in the user's terms. No other class reads that text. */
public final class KernelErrors {
    /** The failure of a task that was told to stop. */
    public static final Failure CANCELLED = new Failure(ErrorCode.CANCELLED, "The task was cancelled");

    /** The kind of error, behind whatever the driver and Arrow put before it. The user's values come only after. */
    private static final Pattern ERROR = Pattern.compile(
            "(?:Invalid Input Error: Attempting to execute an unsuccessful[^\n]*\nError: )?([A-Z][A-Za-z ]*?) Error: (.*)",
            Pattern.DOTALL);

    private static final Pattern ARROW_WRAPPER =
            Pattern.compile("^\\[errno -?\\d+] CDataJniException\\{.*?message=(.*)}$", Pattern.DOTALL);
    private static final Pattern QUOTED_SQL = Pattern.compile("\n\nLINE \\d+: [^\n]*\n *\\^\\s*$");
    private static final Pattern SOURCE_COLUMN = Pattern.compile(" when casting from source column [^\n]*$");
    private static final Pattern RAISED = Pattern.compile(
            "\\[(?<code>[A-Z_]+)(?:@(?<line>-?\\d{1,9}):(?<file>[^]]*))?] (?<message>.*)", Pattern.DOTALL);
    private static final Pattern DISK_FULL = Pattern.compile("No space left|quota exceeded|max_temp_directory_size");
    private static final Pattern QUOTED_FILE = Pattern.compile("\"(/[^\"]*)\"");
    private static final Pattern FILE_TROUBLE =
            Pattern.compile("^(?:CSV Error|Malformed JSON|JSON transform error|Error when sniffing)");
    private static final Pattern ADVICE = Pattern.compile(
            "\n+ *(?:Possible (?:fixes|Solution)|Column \\S+ is being|This type was|  ?file = ).*|\\s*(?:Try |You might want|Consider ).*",
            Pattern.DOTALL);
    private static final int LONGEST_VALUE = 200;
    private static final int LONGEST_DETAIL = 600;

    private static final String TYPE = "(?<type>[A-Z]+\\d*(?:\\(\\d+,\\d+\\))?)";
    private static final String VALUE = "(?<value>.*)";

    private static final Map<String, String> TYPE_NAMES = Map.of(
            "INT8",
            "TINYINT",
            "INT16",
            "SMALLINT",
            "INT32",
            "INT",
            "INTEGER",
            "INT",
            "INT64",
            "BIGINT",
            "INT128",
            "DECIMAL(38,0)",
            "HUGEINT",
            "DECIMAL(38,0)",
            "BOOL",
            "BOOLEAN",
            "VARCHAR",
            "STRING",
            "BLOB",
            "BINARY");

    /** Tried in order on errors of conversion and range. In a message, %1$s is the value and %2$s is the type. */
    private static final List<Rule> RULES = List.of(
            // The kernel shows a decimal's operands without their points, so they would mislead.
            overflow(
                    "Overflow in \\w+ of (?:DECIMAL|INT128|HUGEINT).*",
                    "Arithmetic overflow: the result has too many digits for its DECIMAL type"),
            overflow(
                    "Overflow in \\w+ of " + TYPE + " \\(" + VALUE + "\\)!?",
                    "Arithmetic overflow: %1$s is out of range for %2$s"),
            overflow("Overflow (?:in division of|on) " + VALUE, "Arithmetic overflow: %1$s is out of range"),
            castOverflow("Type \\w+ with value " + VALUE
                    + " can't be cast (?:because the value is out of range for|to) the destination type " + TYPE),
            castOverflow("Could not cast value " + VALUE + " to " + TYPE),
            castOverflow("Casting value \"" + VALUE + "\" to type " + TYPE + " failed: value is out of range!"),
            castOverflow("Failed to cast decimal value " + VALUE + " to type " + TYPE),
            invalidCast("Could not convert string ['\"]" + VALUE + "['\"] to " + TYPE),
            invalidCast("invalid (?<type>date|timestamp) field format: \"" + VALUE + "\", expected format.*"),
            invalidCast("(?<type>date|timestamp) field value out of range: \"" + VALUE + "\".*"),
            overflow(
                    "(?i)[^'\"]*(?:date|timestamp)[^'\"]*(?:out of range|overflow|not in timestamp range).*",
                    "A date or timestamp is out of range"),
            overflow(
                    "(?i)[^'\"]*(?:overflow|out of range).*",
                    "Arithmetic overflow: a result is out of range for its type"));

    private KernelErrors() {}

    static Failure classify(String text, ScannedFiles files) {
        String unwrapped = ARROW_WRAPPER.matcher(text).replaceFirst("$1");
        Matcher error = ERROR.matcher(QUOTED_SQL.matcher(unwrapped).replaceFirst(""));
        if (!error.find()) {
            return undecodable(unwrapped, files);
        }
        String kind = error.group(1);
        String detail = SOURCE_COLUMN.matcher(error.group(2)).replaceFirst("");
        if (FILE_TROUBLE.matcher(detail).find()) {
            return badFile(detail, files);
        }
        return switch (kind) {
            // A cancel is known before this. An error in one thread interrupts the others, and now and then only that
            // is told.
            case "INTERRUPT" ->
                new Failure(ErrorCode.INTERNAL_ERROR, "The kernel stopped on an error that it did not report");
            case "Out of Memory" ->
                outOfDisk(detail)
                        .orElseGet(() -> new Failure(
                                ErrorCode.OUT_OF_MEMORY,
                                "A task needed more memory than its executor has, for work that cannot move to disk"));
            case "Out of Range" -> byRule(detail).orElseGet(() -> invalidValue(detail));
            case "Conversion" ->
                byRule(detail)
                        .orElseGet(
                                () -> new Failure(ErrorCode.INVALID_CAST, "A value cannot be cast: " + plain(detail)));
            case "IO" ->
                outOfDisk(detail)
                        .orElseGet(() -> files.locations().isEmpty() ? internal(detail) : badFile(detail, files));
            case "Invalid Input" ->
                raised(detail)
                        .or(() -> byRule(detail))
                        .orElseGet(() -> namesFile(detail, files) ? badFile(detail, files) : invalidValue(detail));
            case "Invalid" -> undecodable(detail, files);
            default -> internal(kind + ": " + detail);
        };
    }

    private static Optional<Failure> raised(String detail) {
        Matcher raised = RAISED.matcher(detail);
        if (!raised.matches()) {
            return Optional.empty();
        }
        Origin origin = raised.group("file") == null
                ? null
                : new Origin(raised.group("file"), Integer.parseInt(raised.group("line")), 0);
        return Arrays.stream(ErrorCode.values())
                .filter(code -> code.name().equals(raised.group("code")))
                .map(code -> new Failure(code, shortened(raised.group("message"), LONGEST_DETAIL), origin))
                .findFirst();
    }

    private static Optional<Failure> byRule(String detail) {
        return RULES.stream().flatMap(rule -> rule.apply(detail).stream()).findFirst();
    }

    private static Optional<Failure> outOfDisk(String detail) {
        return DISK_FULL.matcher(detail).find()
                ? Optional.of(new Failure(ErrorCode.OUT_OF_DISK, "An executor's disk is full" + fileIn(detail)))
                : Optional.empty();
    }

    private static String fileIn(String detail) {
        Matcher file = QUOTED_FILE.matcher(detail);
        return file.find() ? ", so it cannot write " + file.group(1) : "";
    }

    private static boolean namesFile(String detail, ScannedFiles files) {
        String explained = files.explain(detail);
        return files.locations().stream().anyMatch(explained::contains);
    }

    private static Failure badFile(String detail, ScannedFiles files) {
        String explained = files.explain(detail);
        if (files.locations().stream().anyMatch(explained::startsWith)) {
            return new Failure(ErrorCode.BAD_FILE, "Cannot read " + explained);
        }
        List<String> named =
                files.locations().stream().filter(explained::contains).toList();
        List<String> suspects = named.isEmpty() ? files.locations() : named;
        String where = suspects.size() == 1
                ? suspects.getFirst()
                : "one of " + shortened(String.join(", ", suspects), LONGEST_DETAIL);
        return new Failure(ErrorCode.BAD_FILE, "Cannot read " + where + ": " + plain(explained));
    }

    /** The decoders of Parquet's pages fail in words that mean nothing to a user, and that name no file. */
    private static Failure undecodable(String detail, ScannedFiles files) {
        return files.locations().isEmpty() ? internal(detail) : badFile("its data is damaged", files);
    }

    private static Failure invalidValue(String detail) {
        return new Failure(ErrorCode.INVALID_VALUE, plain(detail));
    }

    private static Failure internal(String detail) {
        return new Failure(ErrorCode.INTERNAL_ERROR, "A task failed unexpectedly: " + plain(detail));
    }

    /** The kernel's words on one line, less its advice on settings that users do not have. */
    private static String plain(String detail) {
        String words = ADVICE.matcher(shortened(detail, LONGEST_DETAIL)).replaceFirst("");
        return words.strip().replaceAll("\\.?\\s*\n\\s*", ". ");
    }

    private static String shortened(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "...";
    }

    private static Rule overflow(String pattern, String message) {
        return new Rule(Pattern.compile(pattern, Pattern.DOTALL), ErrorCode.ARITHMETIC_OVERFLOW, message);
    }

    private static Rule castOverflow(String pattern) {
        return overflow(pattern, "Arithmetic overflow: the value %1$s is out of range for %2$s");
    }

    private static Rule invalidCast(String pattern) {
        return new Rule(
                Pattern.compile(pattern, Pattern.DOTALL),
                ErrorCode.INVALID_CAST,
                "The value '%1$s' cannot be cast to %2$s");
    }

    private record Rule(Pattern pattern, ErrorCode code, String message) {
        Optional<Failure> apply(String detail) {
            Matcher match = pattern.matcher(detail);
            if (!match.matches()) {
                return Optional.empty();
            }
            String type = group(match, "type").toUpperCase(Locale.ROOT);
            String value = shortened(group(match, "value"), LONGEST_VALUE);
            return Optional.of(new Failure(code, message.formatted(value, TYPE_NAMES.getOrDefault(type, type))));
        }

        private static String group(Matcher match, String name) {
            return match.namedGroups().containsKey(name) ? match.group(name) : "";
        }
    }
}
