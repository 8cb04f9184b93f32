package dev.pintail.executor.kernel;

import dev.pintail.protocol.type.DataSize;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The most that a query had at once, in the kernel's memory and on disk. */
public record Peaks(DataSize memory, DataSize disk) {
    public static final Peaks NONE = new Peaks(DataSize.ZERO, DataSize.ZERO);

    /** Turns on the parts of the kernel's profile that {@link #of} reads. */
    static final String PROFILING =
            "{\"SYSTEM_PEAK_BUFFER_MEMORY\": \"true\", \"SYSTEM_PEAK_TEMP_DIR_SIZE\": \"true\"}";

    private static final DataSize SLIGHT = DataSize.ofMebibytes(16);
    private static final Pattern MEMORY = Pattern.compile("\"system_peak_buffer_memory\": *(\\d+)");
    private static final Pattern DISK = Pattern.compile("\"system_peak_temp_dir_size\": *(\\d+)");

    /** Whether the memory is too little to be worth giving back. */
    boolean areSlight() {
        return !memory.exceeds(SLIGHT);
    }

    static Peaks of(String profile) {
        return new Peaks(find(MEMORY, profile), find(DISK, profile));
    }

    /** The peaks of two queries that ran together. */
    public Peaks plus(Peaks other) {
        return new Peaks(memory.plus(other.memory), disk.plus(other.disk));
    }

    private static DataSize find(Pattern pattern, String profile) {
        Matcher peak = pattern.matcher(profile);
        return peak.find() ? new DataSize(Long.parseLong(peak.group(1))) : DataSize.ZERO;
    }
}
