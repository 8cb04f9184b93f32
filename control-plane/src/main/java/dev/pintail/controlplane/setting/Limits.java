package dev.pintail.controlplane.setting;

import dev.pintail.protocol.type.DataSize;
import java.util.Map;
import java.util.Optional;

/**
 * The limits that an operator can change.
 *
 * @param requestsPerSecond for each tenant
 * @param largestResult of the rows that one job returns, as Arrow
 */
public record Limits(int requestsPerSecond, DataSize largestResult) {

    /** Throws a {@code PintailException} that names the first variable that is wrong. */
    public static Limits from(Map<String, String> environment) {
        Variables variables = new Variables(environment);
        int rate = variables
                .read("PINTAIL_MAX_REQUEST_RATE", "a whole number above zero", Integer::parseInt, given -> given > 0)
                .orElse(10_000);
        // An embedded service's one client has nobody else to leave room for.
        return new Limits(
                variables.choice("PINTAIL_EMBEDDED", "true", "false").equals(Optional.of("true"))
                        ? Integer.MAX_VALUE
                        : rate,
                variables.size("PINTAIL_MAX_RESULT", DataSize.ofMebibytes(1)).orElse(DataSize.ofMebibytes(16 << 10)));
    }
}
