package dev.pintail.controlplane.cluster.pool;

import dev.pintail.protocol.code.Program;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How to run a user's program on this machine. */
public final class ProgramCommand {
    /** Calls the program's main method, and exits when standard input closes, as it does however the service ends. */
    private static final String LAUNCHER = "dev.pintail.sdk.code.ProgramMain";

    private final Optional<Path> sdkHome;
    private final Path artifacts;
    private final Supplier<URI> serviceUrl;
    private final String token;
    private final Map<String, String> environment;

    /**
     * Describes the command.
     *
     * @param sdkHome the folder of the SDK's jars
     * @param serviceUrl asked at each start, since the port is not known until the service listens
     * @param environment the service's own, of which programs get a part
     */
    public ProgramCommand(
            Optional<Path> sdkHome,
            Path artifacts,
            Supplier<URI> serviceUrl,
            String token,
            Map<String, String> environment) {
        this.sdkHome = sdkHome.map(Path::toAbsolutePath);
        this.artifacts = artifacts;
        this.serviceUrl = serviceUrl;
        this.token = token;
        this.environment = environment;
    }

    ProcessBuilder build(ProgramLaunch launch, Path scratch) {
        if (!Files.isDirectory(launch.workingDirectory())) {
            throw new PintailException(
                    ErrorCode.PATH_NOT_FOUND,
                    "The program's working directory " + launch.workingDirectory()
                            + " is not a folder on the service's machine");
        }
        ProcessBuilder builder = ChildJvm.builder(
                environment,
                List.of(
                        "-Xmx" + launch.heap().bytes(),
                        "-XX:+UseSerialGC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:-UsePerfData",
                        "-Djava.io.tmpdir=" + scratch,
                        "-Dstdout.encoding=UTF-8",
                        "-Dstderr.encoding=UTF-8",
                        "-cp",
                        classPath(launch.program()),
                        LAUNCHER,
                        launch.program().mainClass()));
        builder.command().addAll(launch.program().arguments());
        Map<String, String> variables = builder.environment();
        variables.put("PINTAIL_URL", serviceUrl.get().toString());
        variables.put("PINTAIL_TOKEN", token);
        variables.put("PINTAIL_PROGRAM", launch.job());
        if (launch.executors() != null) {
            variables.put("PINTAIL_EXECUTORS", launch.executors().toString());
        }
        return builder.directory(launch.workingDirectory().toFile());
    }

    private String classPath(Program program) {
        Path sdk = sdkHome.orElseThrow(() -> new PintailException(
                ErrorCode.UNSUPPORTED,
                "This service cannot run programs, because it was started without pintail.sdk-home"));
        return Stream.concat(
                        program.classPath().stream().map(jar -> artifacts.resolve(jar.hash())),
                        Stream.of(sdk.resolve("*")))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }
}
