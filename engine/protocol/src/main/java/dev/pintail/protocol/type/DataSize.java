package dev.pintail.protocol.type;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number of bytes. In JSON it is that number. */
public record DataSize(@JsonValue long bytes) implements Comparable<DataSize> {
    public static final DataSize ZERO = new DataSize(0);

    private static final String UNITS = "KMGT";
    private static final Pattern TEXT = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?(?:([KMGT])I?)?B?");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public DataSize {}

    public static DataSize ofMebibytes(long mebibytes) {
        return new DataSize(mebibytes << 20);
    }

    /** Reads a size such as {@code 512m}, {@code 2GB} or {@code 1.5GiB}. Every unit is a power of 1,024. */
    public static DataSize parse(String text) {
        Matcher size = TEXT.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, "'" + text + "' is not a size, such as 512m or 4g");
        }
        int power = size.group(2) == null ? 0 : UNITS.indexOf(size.group(2)) + 1;
        return new DataSize((long) (Double.parseDouble(size.group(1)) * Math.pow(1024, power)));
    }

    public DataSize plus(DataSize other) {
        return new DataSize(bytes + other.bytes);
    }

    public DataSize minus(DataSize other) {
        return new DataSize(bytes - other.bytes);
    }

    public DataSize times(double factor) {
        return new DataSize((long) (bytes * factor));
    }

    public DataSize max(DataSize other) {
        return exceeds(other) ? this : other;
    }

    public DataSize min(DataSize other) {
        return exceeds(other) ? other : this;
    }

    public boolean exceeds(DataSize other) {
        return bytes > other.bytes;
    }

    @Override
    public int compareTo(DataSize other) {
        return Long.compare(bytes, other.bytes);
    }

    @Override
    public String toString() {
        if (bytes < 1024) {
            return bytes + " B";
        }
        int power = Math.min(UNITS.length(), (63 - Long.numberOfLeadingZeros(bytes)) / 10);
        return String.format(Locale.ROOT, "%.1f %siB", bytes / Math.pow(1024, power), UNITS.charAt(power - 1));
    }
}
