package dev.pintail.functions.summary;

import dev.pintail.functions.hash.Murmur3;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;

/** A count-min sketch in the form that Spark reads: a header, a multiplier for each row, and the rows of counts. */
public record CountMin(int depth, int width, int seed) implements Summary {
    private static final int VERSION = 1;
    private static final int TOTAL_AT = Integer.BYTES;
    private static final int MULTIPLIERS_AT = 3 * Integer.BYTES + Long.BYTES;

    @Override
    public Object gather(List<?> values) {
        ByteBuffer sketch = ByteBuffer.allocate(countsAt() + depth * width * Long.BYTES);
        sketch.putInt(VERSION).putLong(values.size()).putInt(depth).putInt(width);
        Random multipliers = new Random(seed);
        for (int row = 0; row < depth; row++) {
            long multiplier = multipliers.nextInt(Integer.MAX_VALUE);
            sketch.putLong(multiplier);
            for (Object value : values) {
                add(sketch, countsAt() + (row * width + column(value, row, multiplier)) * Long.BYTES, 1);
            }
        }
        return sketch.array();
    }

    @Override
    public Object merge(List<?> states) {
        ByteBuffer sketch = ByteBuffer.wrap((byte[]) gather(List.of()));
        for (Object state : states) {
            ByteBuffer part = ByteBuffer.wrap((byte[]) state);
            add(sketch, TOTAL_AT, part.getLong(TOTAL_AT));
            for (int at = countsAt(); at < part.capacity(); at += Long.BYTES) {
                add(sketch, at, part.getLong(at));
            }
        }
        return sketch.array();
    }

    private int countsAt() {
        return MULTIPLIERS_AT + depth * Long.BYTES;
    }

    private int column(Object value, int row, long multiplier) {
        if (value instanceof Long number) {
            long hash = multiplier * number;
            return (int) ((hash + (hash >> Integer.SIZE)) & Integer.MAX_VALUE) % width;
        }
        byte[] bytes = Sketches.key(value);
        int first = Murmur3.hash(bytes, 0);
        return Math.abs((first + row * Murmur3.hash(bytes, first)) % width);
    }

    private static void add(ByteBuffer sketch, int at, long count) {
        sketch.putLong(at, sketch.getLong(at) + count);
    }
}
