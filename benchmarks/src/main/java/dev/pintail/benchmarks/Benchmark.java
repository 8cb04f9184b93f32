package dev.pintail.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A subcommand of {@code benchmarks/run}. Its report goes to standard output, and its progress to standard error. */
abstract class Benchmark implements Callable<Integer> {
    private final Path project = Path.of(System.getProperty("pintail.project"));

    @Option(names = "--memory", paramLabel = "SIZE", description = "The memory of each engine.")
    private DataSize memory = DataSize.parse("8g");

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated data is kept.")
    private Path data = project.resolve("benchmarks/target/data");

    @Option(names = "--comet-jdk", paramLabel = "FOLDER", description = "The home of a JDK 17, for Comet.")
    private Path cometJdk = Path.of(System.getProperty("pintail.comet-jdk"));

    @Spec
    private CommandSpec command = CommandSpec.create();

    abstract Report run(Setup setup) throws IOException;

    @Override
    public final Integer call() throws IOException {
        Path scratch = Files.createTempDirectory(project.resolve("benchmarks/target"), "scratch");
        try {
            int cores = Runtime.getRuntime().availableProcessors();
            Report report = run(new Setup(project, scratch, cores, memory, cometJdk.toAbsolutePath()));
            System.out.println(report.markdown() + "\n" + Report.hardware());
            report.faults().forEach(fault -> System.err.println("FAILED: " + fault));
            return report.faults().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** The folder whose generated data serves later runs too. */
    final Path data() {
        return data.toAbsolutePath();
    }

    /** Ends the command with its usage, unless its options meet the condition. */
    final void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(command.commandLine(), otherwise);
        }
    }
}
