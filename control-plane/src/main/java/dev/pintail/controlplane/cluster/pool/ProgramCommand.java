package dev.pintail.controlplane.cluster.pool;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How to run a user's program on this machine. */
public final class ProgramCommand {
    private final Optional<Path> sdkHome;
    private final Access access;
    private final Map<String, String> environment;

    /**
     * Describes the command.
     *
     * @param sdkHome the folder of the SDK's jars
     * @param environment the service's own, of which programs get a part
     */
    public ProgramCommand(Optional<Path> sdkHome, Access access, Map<String, String> environment) {
        this.sdkHome = sdkHome.map(Path::toAbsolutePath);
        this.access = access;
        this.environment = environment;
    }

    /** Makes the program's folder, and copies its jars there from the depot. */
    ProcessBuilder build(ProgramLaunch launch, Path folder) throws IOException {
        Path sdk = sdkHome.orElseThrow(() -> new PintailException(
                ErrorCode.UNSUPPORTED,
                "This service cannot run programs, because it was started without pintail.sdk-home"));
        Path temporary = Files.createDirectories(folder.resolve("tmp"));
        Path workingDirectory = launch.workingDirectory().orElse(temporary);
        if (!Files.isDirectory(workingDirectory)) {
            throw new PintailException(
                    ErrorCode.PATH_NOT_FOUND,
                    "The program's working directory " + workingDirectory
                            + " is not a folder on the service's machine");
        }
        Path jars = Files.createDirectories(folder.resolve("jars"));
        try (Storage storage = new Storage()) {
            for (Artifact jar : Set.copyOf(launch.program().classPath())) {
                try (InputStream content = storage.open(
                        access.depot().of(launch.tenant()).artifacts().child(jar.hash()))) {
                    Files.copy(content, jars.resolve(jar.hash()));
                }
            }
        }
        ProcessBuilder builder = ChildJvm.builder(environment, launch.jvmArguments(jars, sdk, temporary));
        builder.environment().putAll(launch.variables(access));
        builder.environment().put(ProgramLaunch.TOKEN_VARIABLE, launch.token().secret());
        return builder.directory(workingDirectory.toFile());
    }
}
