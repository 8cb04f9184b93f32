package dev.pintail.protocol.job;

import dev.pintail.protocol.type.DataSize;
import java.time.Duration;

/**
 * What attempts were granted, multiplied by how long they held it. An attempt counts once it has ended, however it
 * ended.
 *
 * @param gigabyteSeconds of memory, in units of 2<sup>30</sup> bytes
 */
public record Cost(double coreSeconds, double gigabyteSeconds) {
    public static final Cost NONE = new Cost(0, 0);

    private static final double GIGABYTE = 1 << 30;

    public static Cost of(int cores, DataSize memory, Duration time) {
        double seconds = time.toNanos() / 1e9;
        return new Cost(cores * seconds, memory.bytes() / GIGABYTE * seconds);
    }

    public Cost plus(Cost other) {
        return new Cost(coreSeconds + other.coreSeconds, gigabyteSeconds + other.gigabyteSeconds);
    }
}
