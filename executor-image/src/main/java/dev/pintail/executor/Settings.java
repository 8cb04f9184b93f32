package dev.pintail.executor;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** What the pool tells an executor through {@link ExecutorEnvironment}. */
record Settings(URI controlUrl, String secret, String id, ExecutorSize size, Path scratch, Location artifacts) {
    static Settings from(Map<String, String> environment) {
        return new Settings(
                read(environment, ExecutorEnvironment.CONTROL_URL, URI::create),
                read(environment, ExecutorEnvironment.SECRET, Function.identity()),
                read(environment, ExecutorEnvironment.ID, Function.identity()),
                new ExecutorSize(
                        read(environment, ExecutorEnvironment.CORES, Integer::parseInt),
                        new DataSize(read(environment, ExecutorEnvironment.MEMORY, Long::parseLong))),
                read(environment, ExecutorEnvironment.SCRATCH, Path::of).toAbsolutePath(),
                read(environment, ExecutorEnvironment.ARTIFACTS, Location::of));
    }

    /** Leaves out the secret. */
    @Override
    public String toString() {
        return "executor " + id;
    }

    private static <T> T read(Map<String, String> environment, String name, Function<String, T> parser) {
        String text = environment.getOrDefault(name, "");
        if (text.isEmpty()) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, name + " is not set");
        }
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, name + " is not valid: " + text, e);
        }
    }
}
