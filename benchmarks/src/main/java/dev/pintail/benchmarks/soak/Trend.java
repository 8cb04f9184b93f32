package dev.pintail.benchmarks.soak;

import java.util.Collections;
import java.util.List;

/** One quantity over a run. */
public record Trend(double noise, List<Double> samples) {
    private static final double TOLERANCE = 0.1;

    /**
     * Whether the peak of the last third is within a tenth, and the noise, of the peak of the middle third. The first third
     * is for warming up. Steady growth from nothing would show as a half.
     */
    public boolean levelsOff() {
        return peakOfThird(2) <= peakOfThird(1) * (1 + TOLERANCE) + noise;
    }

    /** Counted from 0. */
    public double peakOfThird(int third) {
        return Collections.max(samples.subList(third * samples.size() / 3, (third + 1) * samples.size() / 3));
    }
}
