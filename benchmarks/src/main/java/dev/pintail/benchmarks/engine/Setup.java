package dev.pintail.benchmarks.engine;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;

/**
 * What every engine is given.
 *
 * @param project the root of the source tree
 * @param scratch an empty folder for logs and spill
 * @param cometJdk the home of the JDK 17 that Comet needs
 */
public record Setup(Path project, Path scratch, int cores, DataSize memory, Path cometJdk) {
    /** With what a comparison of answers needs, where time does not count. */
    public static Setup forAnswers(Path project, Path scratch) {
        return new Setup(project, scratch, Runtime.getRuntime().availableProcessors(), DataSize.parse("4g"), project);
    }

    public Setup with(DataSize otherMemory) {
        return new Setup(project, scratch, cores, otherMemory, cometJdk);
    }

    public Setup withCores(int otherCores) {
        return new Setup(project, scratch, otherCores, memory, cometJdk);
    }

    Path distribution() {
        return project.resolve("cli/target/pintail");
    }

    /** The built command, with these cores and this memory for its executors. Its data may be anywhere. */
    public Pintail pintail() {
        return Pintail.of(distribution(), scratch)
                .with("PINTAIL_ALLOW_READ", "/")
                .with("PINTAIL_CORES", Integer.toString(cores))
                .with("PINTAIL_MEMORY", Long.toString(memory.bytes()));
    }
}
