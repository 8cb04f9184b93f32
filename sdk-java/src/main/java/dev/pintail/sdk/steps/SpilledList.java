package dev.pintail.sdk.steps;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.batch.ArrowStreams;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values in files that last as long as the task. Each iterator holds one file's values at a time. */
final class SpilledList extends AbstractList<@Nullable Object> implements Serializable {
    private static final Encoder<@Nullable Object> VALUES = Encoders.<@Nullable Object>tagged();

    private final transient Path folder;

    /** By the index of their first value. */
    private final transient NavigableMap<Integer, Path> files = new TreeMap<>();

    private final transient Cursor cursor = new Cursor();
    private transient int size;

    SpilledList(Path folder) {
        this.folder = folder;
    }

    void append(List<@Nullable Object> values) {
        if (values.size() > Integer.MAX_VALUE - size) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "A key has more than " + Integer.MAX_VALUE + " values");
        }
        try {
            Path file = Files.createTempFile(folder, "group", ".arrow");
            Files.write(file, ArrowStreams.write(VALUES.schema(), VALUES.encode(values)));
            files.put(size, file);
            size += values.size();
        } catch (IOException e) {
            throw new PintailException(
                    ErrorCode.OUT_OF_DISK, "A large group could not be moved to disk: " + e.getMessage(), e);
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable Object get(int index) {
        return cursor.get(index);
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
        return Flow.<Integer, @Nullable Object>mapped(IntStream.range(0, size).iterator(), new Cursor()::get);
    }

    /** The files do not outlive the task, so a group that is collected or cached is copied. */
    private Object writeReplace() {
        List<@Nullable Object> copy = new ArrayList<>(size);
        forEach(copy::add);
        return copy;
    }

    /** The values of the file that was last read from. */
    private final class Cursor {
        private final List<@Nullable Object> values = new ArrayList<>();
        private int first;

        @Nullable
        Object get(int index) {
            if (Objects.checkIndex(index, size) < first || index - first >= values.size()) {
                load(Objects.requireNonNull(files.floorEntry(index)));
            }
            return values.get(index - first);
        }

        private void load(Map.Entry<Integer, Path> file) {
            values.clear();
            first = file.getKey();
            try (Stream<Batch> batches = ArrowStreams.read(Files.newInputStream(file.getValue()), VALUES.types())) {
                batches.forEach(batch -> values.addAll(VALUES.decode(batch)));
            } catch (IOException e) {
                throw new PintailException(
                        ErrorCode.INTERNAL_ERROR, "A large group could not be read from disk: " + e, e);
            }
        }
    }
}
