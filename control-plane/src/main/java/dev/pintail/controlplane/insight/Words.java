package dev.pintail.controlplane.insight;

import java.time.Duration;
import java.util.Locale;

/** Numbers, as findings and reports put them. */
final class Words {
    private Words() {}

    static String time(Duration time) {
        double seconds = time.toMillis() / 1000.0;
        return String.format(Locale.ROOT, seconds < 10 ? "%.2f s" : "%,.0f s", seconds);
    }

    static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
