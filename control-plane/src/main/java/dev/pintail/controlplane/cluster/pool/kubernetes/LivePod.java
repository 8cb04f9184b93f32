package dev.pintail.controlplane.cluster.pool.kubernetes;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Monitor;
import dev.pintail.controlplane.cluster.pool.Ending;
import dev.pintail.protocol.error.ErrorCode;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pod, from its creation to its removal. A thread of its own takes it through {@link #start}, {@link #awaitExit}
 * and {@link #remove}. The other methods may be called from any thread, and never wait.
 */
final class LivePod {
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(250);
    private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(5);

    /** A pod that takes longer to start is reported even if its status names no obstacle. */
    private static final Duration ORDINARY_START = Duration.ofSeconds(20);

    private final Pod manifest;
    private final Map<String, String> secrets;
    private final PodApi api;
    private final Duration removalLimit;
    private final Monitor monitor = new Monitor();

    private volatile PodState state;
    private volatile boolean gone;
    private volatile @Nullable Ending stopped;

    private PodApi.@Nullable Rejection rejection;

    /** Waits at most {@code removalLimit} to hear that the pod has ended, which a lost node never says. */
    LivePod(Pod manifest, Map<String, String> secrets, PodApi api, Duration removalLimit) {
        this.secrets = secrets;
        this.manifest = manifest;
        this.api = api;
        this.removalLimit = removalLimit;
        this.state = new PodState(manifest);
    }

    String name() {
        return manifest.getMetadata().getName();
    }

    void changed(Pod pod) {
        announce(() -> state = new PodState(pod));
    }

    void removed(Pod pod) {
        announce(() -> {
            state = new PodState(pod);
            gone = true;
        });
    }

    /** Makes its thread stop waiting, and so go on to remove it. The reason counts unless it had ended already. */
    void stop(Ending reason) {
        announce(() -> stopped = reason);
    }

    boolean isOver() {
        return stopped != null || gone || state.isOver();
    }

    /** Creates it, and waits until our container has started or never will. Returns whether it has. */
    boolean start(Consumer<String> delayed) {
        Delays delays = new Delays(delayed);
        if (!create(delays)) {
            return false;
        }
        while (!state.hasStarted() && !isOver()) {
            PodState seen = state;
            seen.obstacle().ifPresentOrElse(delays::tell, () -> delays.tellIfDelayed(pending()));
            if (!await(() -> !state.equals(seen) || isOver(), ORDINARY_START)) {
                delays.tell(seen.obstacle().orElseGet(this::pending));
            }
        }
        return state.hasStarted();
    }

    /** Returns false if it was stopped. A pod that has been deleted is waited for only as long as it may take to go. */
    boolean awaitExit() {
        monitor.enterWhenUninterruptibly(monitor.newGuard(() -> isOver() || state.isBeingDeleted()));
        monitor.leave();
        await(this::isOver, state.gracePeriod().plus(removalLimit));
        return stopped == null;
    }

    /** Deletes it, and waits for the kubelet's last word: a container that was dead already keeps its real reason. */
    Ending remove() {
        if (rejection != null) {
            // A request that got no answer may yet have made a pod. It is then deleted as a stray.
            return Objects.requireNonNullElse(stopped, PodState.neverStarted(rejection.message()));
        }
        PodState before = state;
        boolean takenAway = gone || before.isBeingDeleted();
        api.delete(name(), PodApi.Haste.AT_ONCE);
        if (!await(() -> gone || state.hasEnded(), removalLimit)) {
            // It would otherwise stay, and count against the namespace's quota, until its node came back.
            api.delete(name(), PodApi.Haste.BY_FORCE);
            if (!state.isOver()) {
                return new Ending.Imposed(
                        ErrorCode.EXECUTOR_LOST, "was lost: its node says nothing of the pod " + name());
            }
        }
        return state.verdict().or(before::verdict).orElseGet(() -> takenAway ? deletion() : exit());
    }

    private Ending deletion() {
        return new Ending.Imposed(
                ErrorCode.EXECUTOR_LOST,
                "ended because its pod was deleted"
                        + state.disruption().map(reason -> ": " + reason).orElse(""));
    }

    private Ending exit() {
        Ending reason = stopped;
        return state.exit()
                .filter(exited -> reason == null || !exited.wasKilled())
                .map(Ending.class::cast)
                .orElse(Objects.requireNonNullElseGet(reason, this::deletion));
    }

    private boolean create(Delays delays) {
        for (Duration pause = FIRST_BACK_OFF; ; pause = Comparators.min(pause.multipliedBy(2), LONGEST_BACK_OFF)) {
            rejection = api.create(manifest, secrets).orElse(null);
            if (rejection == null || !rejection.mayPass()) {
                return rejection == null;
            }
            delays.tell(rejection.message());
            if (await(() -> stopped != null, pause)) {
                return false;
            }
        }
    }

    private String pending() {
        return "The pod " + name() + " is still starting";
    }

    private void announce(Runnable change) {
        monitor.enter();
        try {
            change.run();
        } finally {
            monitor.leave();
        }
    }

    private boolean await(BooleanSupplier condition, Duration limit) {
        boolean met = monitor.enterWhenUninterruptibly(monitor.newGuard(condition), limit);
        if (met) {
            monitor.leave();
        }
        return met;
    }

    /** Tells each reason once. */
    private static final class Delays {
        private final Consumer<String> listener;
        private @Nullable String last;

        Delays(Consumer<String> listener) {
            this.listener = listener;
        }

        void tell(String reason) {
            if (!reason.equals(last)) {
                last = reason;
                listener.accept(reason);
            }
        }

        /** Replaces a reason that no longer holds. */
        void tellIfDelayed(String reason) {
            if (last != null) {
                tell(reason);
            }
        }
    }
}
