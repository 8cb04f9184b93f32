package dev.pintail.protocol.job;

import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who submitted a job. The service has verified the identity. The rest is what the client stated in the headers named here.
 *
 * @param identity the name of a {@link dev.pintail.protocol.access.Identity}
 * @param client the kind of client: {@code command}, {@code sdk}, {@code console}, or {@code http} if it did not say
 */
public record Submitter(
        String identity,
        String client,
        @Nullable String user,
        @Nullable String host) {
    /** The value of this header and of the other two is form-encoded UTF-8. */
    public static final String CLIENT_HEADER = "Pintail-Client";

    public static final String USER_HEADER = "Pintail-User";
    public static final String HOST_HEADER = "Pintail-Host";

    /** The holder of the service's token, whose client said nothing of itself. */
    public static final Submitter UNSTATED = new Submitter("token", "http", null, null);

    @Override
    public String toString() {
        String who = Stream.of(user, host).filter(Objects::nonNull).collect(Collectors.joining("@"));
        return who.isEmpty() ? client : who + " (" + client + ")";
    }
}
