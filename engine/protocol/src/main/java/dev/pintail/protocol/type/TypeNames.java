package dev.pintail.protocol.type;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@link DataType#typeName()} writes, and the other spellings that Spark accepts in a schema. */
final class TypeNames {
    private static final int MAX_DEPTH = 100;
    private static final Pattern TYPE_WORDS = Pattern.compile("[A-Za-z_ ]+");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");
    private static final Pattern QUOTED_NAME = Pattern.compile("`(?:[^`]++|``)*+`");
    private static final Map<String, String> SYNONYMS = Map.of(
            "byte", "tinyint",
            "short", "smallint",
            "integer", "int",
            "long", "bigint",
            "real", "float",
            "dec", "decimal",
            "numeric", "decimal",
            "timestamp_ltz", "timestamp");

    private final String text;
    private int position;

    TypeNames(String text) {
        this.text = text;
    }

    static String quoteIfNeeded(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
    }

    DataType parse() {
        DataType type = type(0);
        if (position < text.length()) {
            throw invalid();
        }
        return type;
    }

    private DataType type(int depth) {
        if (depth > MAX_DEPTH) {
            throw new PintailException(ErrorCode.LIMIT_EXCEEDED, "A type is nested over " + MAX_DEPTH + " deep");
        }
        String written = read(TYPE_WORDS).strip().toLowerCase(Locale.ROOT);
        String name = SYNONYMS.getOrDefault(written, written);
        return switch (name) {
            case "decimal" ->
                accept('(')
                        ? closed(new DecimalType(number(), accept(',') ? number() : 0), ')')
                        : new DecimalType(10, 0);
            case "time" -> new TimeType(precision());
            case "timestamp" -> NanoTimestampType.of(Primitive.TIMESTAMP, precision());
            case "timestamp_ntz" -> NanoTimestampType.of(Primitive.TIMESTAMP_NTZ, precision());
            case "interval" -> CalendarIntervalType.INTERVAL;
            case "variant" -> VariantType.VARIANT;
            case "array" -> closed(new ArrayType(typeAfter('<', depth)), '>');
            case "map" -> closed(new MapType(typeAfter('<', depth), typeAfter(',', depth)), '>');
            case "struct" -> closed(struct(depth), '>');
            default ->
                Arrays.stream(Primitive.values())
                        .filter(primitive -> primitive.typeName().equals(name))
                        .findFirst()
                        .orElseThrow(this::invalid);
        };
    }

    private StructType struct(int depth) {
        expect('<');
        List<Field> fields = new ArrayList<>();
        do {
            String name = fieldName();
            accept(':');
            fields.add(new Field(name, type(depth + 1)));
        } while (accept(','));
        return new StructType(fields);
    }

    private String fieldName() {
        if (!text.startsWith("`", position)) {
            return read(PLAIN_NAME);
        }
        String quoted = read(QUOTED_NAME);
        return quoted.substring(1, quoted.length() - 1).replace("``", "`");
    }

    private DataType typeAfter(char separator, int depth) {
        expect(separator);
        return type(depth + 1);
    }

    private int precision() {
        if (!accept('(')) {
            return TimeType.MICROS.precision();
        }
        int digits = number();
        expect(')');
        return digits;
    }

    private int number() {
        return Integer.parseInt(read(NUMBER));
    }

    private DataType closed(DataType type, char bracket) {
        expect(bracket);
        return type;
    }

    private String read(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            throw invalid();
        }
        skipTo(matcher.end());
        return matcher.group();
    }

    private void expect(char symbol) {
        if (!accept(symbol)) {
            throw invalid();
        }
    }

    private boolean accept(char symbol) {
        if (position == text.length() || text.charAt(position) != symbol) {
            return false;
        }
        skipTo(position + 1);
        return true;
    }

    /** Moves to a position, and on past any white space. */
    private void skipTo(int next) {
        position = next;
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }

    private PintailException invalid() {
        return new PintailException(ErrorCode.TYPE_MISMATCH, "'" + text + "' is not a type");
    }
}
