package dev.pintail.controlplane.insight;

import dev.pintail.protocol.task.Activity;
import java.time.Duration;
import java.util.PriorityQueue;
import java.util.Queue;

/** Chooses which of a job's activities are stored: the first ones, and then those that fail or are among the slowest. */
final class ActivitySieve {
    static final int FIRST = 2000;
    static final int MOST_FAILED = 1000;

    /** Reached only by a job whose requests keep getting slower. */
    static final int MOST_SLOW = 10_000;

    private static final int SLOWEST = 500;

    private final Queue<Duration> slowest = new PriorityQueue<>();
    private int firstLeft = FIRST;
    private int failedLeft = MOST_FAILED;
    private int slowLeft = MOST_SLOW;

    boolean admit(Activity activity) {
        boolean slow = isAmongSlowest(activity.time());
        if (firstLeft > 0) {
            firstLeft--;
        } else if (activity.error() != null && failedLeft > 0) {
            failedLeft--;
        } else if (slow && slowLeft > 0) {
            slowLeft--;
        } else {
            return false;
        }
        return true;
    }

    private boolean isAmongSlowest(Duration time) {
        slowest.add(time);
        return slowest.size() <= SLOWEST || slowest.remove().compareTo(time) < 0;
    }
}
