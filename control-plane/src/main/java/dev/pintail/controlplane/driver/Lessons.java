package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.cluster.FinishedStage;
import dev.pintail.controlplane.store.LearnedMemory;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.stage.Stage;

/** Carries the memory that a stage turned out to need from one run of a plan to the next. Each run has its own. */
final class Lessons {
    private final LearnedMemory learned;
    private final Tenant tenant;
    private final Fingerprints fingerprints = new Fingerprints();

    Lessons(LearnedMemory learned, Tenant tenant) {
        this.tenant = tenant;
        this.learned = learned;
    }

    /** The stage, asking for no less than it needed before. */
    Stage applyTo(Stage stage) {
        return learned.find(tenant.name(), fingerprints.of(stage))
                .map(memory -> stage.withDemand(stage.demand().atLeast(memory)))
                .orElse(stage);
    }

    void learnFrom(Stage submitted, FinishedStage finished) {
        if (finished.demand().memory().exceeds(submitted.demand().memory())) {
            learned.remember(
                    tenant.name(), fingerprints.of(submitted), finished.demand().memory());
        }
    }
}
