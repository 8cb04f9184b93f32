package dev.pintail.controlplane.cluster.pool.kubernetes;

import dev.pintail.controlplane.cluster.pool.Ending;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.DataSize;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Kubernetes says of a pod at one moment, in its own words. */
final class PodState {
    /** The reasons for which any container waits, while all goes well. */
    private static final Set<String> ORDINARY_WAITS = Set.of("ContainerCreating", "PodInitializing");

    private static final Set<String> HOPELESS_WAITS = Set.of("InvalidImageName", "ErrImageNeverPull");

    /** What the kubelet gives as the reason when it has made up the exit status of a container that it did not see. */
    private static final String UNSEEN = "ContainerStatusUnknown";

    private static final Pattern ABOUT_DISK = Pattern.compile("(?i)ephemeral|EmptyDir");

    private final Pod pod;
    private final PodStatus status;

    PodState(Pod pod) {
        this.pod = pod;
        this.status = Objects.requireNonNullElseGet(pod.getStatus(), PodStatus::new);
    }

    /** Whether our container runs, or has run. */
    boolean hasStarted() {
        return main().anyMatch(state -> state.getRunning() != null) || exit().isPresent();
    }

    /** Whether our container has exited, or will never run. Sidecars may go on. */
    boolean isOver() {
        return hasEnded() || exit().isPresent() || hopelessWait().isPresent();
    }

    /** Whether nothing in the pod runs any more, and its status is final. */
    boolean hasEnded() {
        return "Succeeded".equals(status.getPhase()) || "Failed".equals(status.getPhase());
    }

    boolean isBeingDeleted() {
        return pod.isMarkedForDeletion();
    }

    /** How long its deletion gives it to end. Zero unless it is being deleted. */
    Duration gracePeriod() {
        return Duration.ofSeconds(Objects.requireNonNullElse(pod.getMetadata().getDeletionGracePeriodSeconds(), 0L));
    }

    /** What keeps it from starting, if Kubernetes names anything. */
    Optional<String> obstacle() {
        return condition("PodScheduled", "False").or(() -> waiting(reason -> !ORDINARY_WAITS.contains(reason)));
    }

    /** Why the cluster is taking the pod away, if it has said. */
    Optional<String> disruption() {
        return condition("DisruptionTarget", "True");
    }

    /** What Kubernetes did to it, or found that it could not do. This explains more than an exit status. */
    Optional<Ending> verdict() {
        return outOfMemory()
                .or(this::eviction)
                .or(() -> hopelessWait().map(PodState::neverStarted))
                .or(() -> failedPreparation().map(PodState::neverStarted));
    }

    /** How our container exited, if it has. */
    Optional<Ending.Exited> exit() {
        return termination()
                .map(end -> new Ending.Exited(end.getExitCode(), Objects.requireNonNullElse(end.getMessage(), "")));
    }

    static Ending neverStarted(String reason) {
        return new Ending.Imposed(ErrorCode.EXECUTOR_LOST, "could not be started: " + reason);
    }

    private Optional<Ending> outOfMemory() {
        return termination()
                .filter(end -> "OOMKilled".equals(end.getReason()))
                .map(_ ->
                        new Ending.Imposed(ErrorCode.OUT_OF_MEMORY, "was OOMKilled at its limit of " + memoryLimit()));
    }

    /** A pod has a reason of its own when it was evicted, or refused by its node. */
    private Optional<Ending> eviction() {
        return Optional.ofNullable(status.getReason()).filter(_ -> hasEnded()).map(reason -> {
            String words = "was ended by Kubernetes: " + words(reason, status.getMessage());
            return reason.equals("Evicted") && ABOUT_DISK.matcher(words).find()
                    ? new Ending.Imposed(ErrorCode.OUT_OF_DISK, words)
                    : new Ending.Imposed(ErrorCode.EXECUTOR_LOST, words);
        });
    }

    private Optional<String> failedPreparation() {
        return status.getInitContainerStatuses().stream()
                .filter(_ -> !hasStarted())
                .flatMap(container -> terminations(Stream.ofNullable(container.getState()))
                        .filter(end -> end.getExitCode() != 0)
                        .map(end -> "the container " + container.getName() + " ended with "
                                + words(end.getReason(), end.getMessage())))
                .findFirst();
    }

    private Optional<String> hopelessWait() {
        return waiting(HOPELESS_WAITS::contains);
    }

    private Optional<String> waiting(Predicate<String> reason) {
        return Stream.concat(status.getInitContainerStatuses().stream(), status.getContainerStatuses().stream())
                .flatMap(container -> Stream.ofNullable(container.getState()))
                .flatMap(state -> Stream.ofNullable(state.getWaiting()))
                .filter(wait -> wait.getReason() != null && reason.test(wait.getReason()))
                .map(wait -> words(wait.getReason(), wait.getMessage()))
                .findFirst();
    }

    private Optional<String> condition(String type, String value) {
        return status.getConditions().stream()
                .filter(condition -> type.equals(condition.getType()) && value.equals(condition.getStatus()))
                .map(condition -> words(condition.getReason(), condition.getMessage()))
                .findFirst();
    }

    private Optional<ContainerStateTerminated> termination() {
        return terminations(main()).findFirst();
    }

    private static Stream<ContainerStateTerminated> terminations(Stream<ContainerState> states) {
        return states.flatMap(state -> Stream.ofNullable(state.getTerminated()))
                .filter(end -> !UNSEEN.equals(end.getReason()));
    }

    private Stream<ContainerState> main() {
        return status.getContainerStatuses().stream()
                .filter(container -> Template.CONTAINER.equals(container.getName()))
                .flatMap(container -> Stream.ofNullable(container.getState()));
    }

    private DataSize memoryLimit() {
        return pod.getSpec().getContainers().stream()
                .filter(container -> Template.CONTAINER.equals(container.getName()))
                .flatMap(container ->
                        Stream.ofNullable(container.getResources().getLimits().get("memory")))
                .map(limit -> new DataSize(limit.getNumericalAmount().longValue()))
                .findFirst()
                .orElseThrow();
    }

    private static String words(@Nullable String reason, @Nullable String message) {
        return Stream.of(reason, message)
                .filter(Objects::nonNull)
                .map(String::strip)
                .collect(Collectors.joining(": "));
    }
}
