package dev.pintail.functions.summary;

import java.util.List;
import org.apache.datasketches.theta.CompactThetaSketch;
import org.apache.datasketches.theta.ThetaIntersection;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.ThetaUnion;
import org.apache.datasketches.theta.UpdatableThetaSketch;

/** Theta sketches, which estimate the sizes of sets, and of their unions, intersections and differences. */
public final class Theta {
    private Theta() {}

    /** Sketches values in 2 to the power of this many entries. */
    public static Summary ofValues(int size) {
        return new Summary() {
            @Override
            public Object gather(List<?> values) {
                UpdatableThetaSketch sketch = UpdatableThetaSketch.builder()
                        .setLogNominalEntries(size)
                        .build();
                values.forEach(value -> sketch.update(Sketches.key(value)));
                return sketch.rebuild().compact().toByteArrayCompressed();
            }

            @Override
            public Object merge(List<?> states) {
                return union(size).merge(states);
            }
        };
    }

    public static Summary union(int size) {
        return new Combination(sketches -> {
            ThetaUnion union =
                    ThetaSetOperation.builder().setLogNominalEntries(size).buildUnion();
            sketches.forEach(sketch -> union.union(read(sketch)));
            return union.getResult().toByteArrayCompressed();
        });
    }

    public static Summary intersection() {
        return new Combination(sketches -> {
            ThetaIntersection common = ThetaSetOperation.builder().buildIntersection();
            sketches.forEach(sketch -> common.intersect(read(sketch)));
            return (common.hasResult()
                            ? common.getResult()
                            : UpdatableThetaSketch.builder().build().compact())
                    .toByteArrayCompressed();
        });
    }

    public static byte[] difference(byte[] first, byte[] second) {
        return ThetaSetOperation.builder()
                .buildANotB()
                .aNotB(read(first), read(second))
                .toByteArrayCompressed();
    }

    public static long estimate(byte[] sketch) {
        return Math.round(read(sketch).getEstimate());
    }

    static ThetaSketch read(Object bytes) {
        return Sketches.read(bytes, "theta", CompactThetaSketch::heapify);
    }
}
