package dev.pintail.functions.summary;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;

/** HyperLogLog sketches, which estimate a count of distinct values. */
public final class Hll {
    private static final int DEFAULT_SIZE = 12;

    private Hll() {}

    /** What a union does with sketches of different sizes. */
    public enum Sizes {
        EQUAL,
        ANY
    }

    /** Sketches values in 2 to the power of this many buckets. */
    public static Summary ofValues(int size) {
        return new Summary() {
            @Override
            public Object gather(List<?> values) {
                HllSketch sketch = new HllSketch(size, TgtHllType.HLL_8);
                values.forEach(value -> sketch.update(Sketches.key(value)));
                return sketch.toUpdatableByteArray();
            }

            @Override
            public Object merge(List<?> states) {
                return union(Sizes.EQUAL).merge(states);
            }
        };
    }

    public static Summary union(Sizes sizes) {
        return new Summary() {
            @Override
            public Object gather(List<?> values) {
                return merge(values);
            }

            @Override
            public Object merge(List<?> states) {
                List<HllSketch> sketches = states.stream().map(Hll::read).toList();
                if (sizes == Sizes.EQUAL
                        && sketches.stream()
                                        .map(HllSketch::getLgConfigK)
                                        .distinct()
                                        .count()
                                > 1) {
                    throw new PintailException(
                            ErrorCode.INVALID_VALUE,
                            "The HLL sketches differ in lgConfigK. Give true as the last argument to unite them anyway");
                }
                HllUnion union = new HllUnion(sketches.stream()
                        .mapToInt(HllSketch::getLgConfigK)
                        .min()
                        .orElse(DEFAULT_SIZE));
                sketches.forEach(union::update);
                return union.getResult(TgtHllType.HLL_8).toUpdatableByteArray();
            }
        };
    }

    public static long estimate(byte[] sketch) {
        return Math.round(read(sketch).getEstimate());
    }

    private static HllSketch read(Object bytes) {
        return Sketches.read(bytes, "HLL", HllSketch::heapify);
    }
}
