package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.Offer;
import java.util.List;

/**
 * The executors that a job may have.
 *
 * @param offers smallest first
 */
public record Terms(String tenant, List<Offer> offers, Count count) {
    /** How an offer's number of executors is meant. */
    public enum Count {
        AT_MOST,
        /** The job runs only when that many are ready, and is spread over them. */
        EXACTLY
    }

    boolean isExact() {
        return count == Count.EXACTLY;
    }

    ExecutorSize largest() {
        return offers.getLast().size();
    }

    /** The smallest offer that meets a demand. Tasks can spill, so one that none meets gets the largest. */
    Offer offerFor(Demand demand) {
        return offers.stream()
                .filter(offer -> !demand.executor().exceeds(offer.size().memory())
                        && !demand.memory().exceeds(Slots.of(offer.size()).memory()))
                .findFirst()
                .orElse(offers.getLast());
    }
}
