package dev.pintail.executor;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.shuffle.Endpoint;
import dev.pintail.shuffle.flight.SharedKey;
import dev.pintail.storage.Location;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What the pool tells an executor through {@link ExecutorEnvironment}.
 *
 * @param disk absent if only the free space bounds the scratch folder
 */
record Settings(
        ControlStream.Target control,
        Endpoint endpoint,
        String id,
        ExecutorSize size,
        Path scratch,
        Optional<DataSize> disk,
        Location artifacts,
        Location spool,
        int requestsTraced,
        boolean handsOver) {
    static Settings from(Map<String, String> environment) {
        URI url = read(environment, ExecutorEnvironment.CONTROL_URL, URI::create);
        String secret = read(environment, ExecutorEnvironment.SECRET, Function.identity());
        return new Settings(
                new ControlStream.Target(
                        url,
                        read(environment, ExecutorEnvironment.TICKET, Function.identity()) + "." + secret,
                        find(environment, ExecutorEnvironment.CONTROL_CERTIFICATE, Function.identity())),
                new Endpoint(
                        find(environment, ExecutorEnvironment.HOST, InetAddress::ofLiteral)
                                .orElseGet(InetAddress::getLoopbackAddress),
                        secret,
                        find(
                                environment,
                                ExecutorEnvironment.KEY,
                                key -> new SharedKey(
                                        read(environment, ExecutorEnvironment.CERTIFICATE, Function.identity()), key))),
                read(environment, ExecutorEnvironment.ID, Function.identity()),
                new ExecutorSize(
                        read(environment, ExecutorEnvironment.CORES, Integer::parseInt),
                        read(environment, ExecutorEnvironment.MEMORY, Settings::bytes)),
                read(environment, ExecutorEnvironment.SCRATCH, Path::of).toAbsolutePath(),
                find(environment, ExecutorEnvironment.DISK, Settings::bytes),
                read(environment, ExecutorEnvironment.ARTIFACTS, Location::of),
                read(environment, ExecutorEnvironment.SPOOL, Location::of),
                find(environment, ExecutorEnvironment.TRACE_REQUESTS, Settings::requests)
                        .orElse(Activity.MOST_PER_ATTEMPT),
                find(environment, ExecutorEnvironment.HAND_OVER, Boolean::parseBoolean)
                        .orElse(false));
    }

    private static int requests(String text) {
        return Math.clamp(Integer.parseUnsignedInt(text), 0, Activity.MOST_PER_ATTEMPT);
    }

    private static DataSize bytes(String text) {
        long bytes = Long.parseLong(text);
        if (bytes <= 0) {
            throw new IllegalArgumentException("Not above zero");
        }
        return new DataSize(bytes);
    }

    private static <T> T read(Map<String, String> environment, String name, Function<String, T> parser) {
        return find(environment, name, parser)
                .orElseThrow(() -> new PintailException(ErrorCode.INVALID_REQUEST, name + " is not set"));
    }

    private static <T> Optional<T> find(Map<String, String> environment, String name, Function<String, T> parser) {
        String text = environment.getOrDefault(name, "");
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text));
        } catch (IllegalArgumentException e) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, name + " is not valid: " + text, e);
        }
    }
}
