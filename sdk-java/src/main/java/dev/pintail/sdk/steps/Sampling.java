package dev.pintail.sdk.steps;

import java.util.SplittableRandom;

/** How many times an element is drawn into a sample. */
public enum Sampling {
    WITHOUT_REPLACEMENT {
        @Override
        int draws(SplittableRandom random, double fraction) {
            return random.nextDouble() < fraction ? 1 : 0;
        }
    },
    /** A Poisson count: the arrivals, at a rate of one, in a time as long as the fraction. */
    WITH_REPLACEMENT {
        @Override
        int draws(SplittableRandom random, double fraction) {
            int arrivals = 0;
            for (double time = random.nextExponential(); time < fraction; time += random.nextExponential()) {
                arrivals++;
            }
            return arrivals;
        }
    };

    abstract int draws(SplittableRandom random, double fraction);
}
