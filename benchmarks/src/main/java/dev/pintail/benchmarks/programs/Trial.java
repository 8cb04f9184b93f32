package dev.pintail.benchmarks.programs;

import java.time.Duration;
import java.util.Scanner;

/** One timed run of a workload. */
public record Trial(Workload workload, Duration time, Digest answer) {
    /** Reads what {@link #line} wrote. */
    public static Trial parse(String line) {
        Scanner words = new Scanner(line);
        return new Trial(
                Workload.valueOf(words.next()),
                Duration.parse(words.next()),
                new Digest(words.nextLong(), words.nextLong(), words.nextLong()));
    }

    String line() {
        return workload + " " + time + " " + answer.count() + " " + answer.sum() + " " + answer.weighted();
    }
}
