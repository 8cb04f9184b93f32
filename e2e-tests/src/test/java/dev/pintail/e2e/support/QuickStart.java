package dev.pintail.e2e.support;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.e2e.product.Invocation;
import dev.pintail.e2e.product.Pintail;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A twin of the distribution whose JVMs start from class-data archives. The tests start hundreds of them, and each start
 * then takes about three fifths of the CPU time. The jars are the distribution's own, by hard links.
 */
final class QuickStart {
    private static final Path FOLDER = Project.TARGET.resolve("quick-start");
    private static final Path TWIN = FOLDER.resolve("pintail");

    /** Each JVM's folder, which has its {@code jvm.options}, and its class path within that. */
    private static final Map<String, String> JVMS =
            Map.of("lib", "*", "control-plane", "quarkus-run.jar", "executor", "pintail-executor.jar");

    private QuickStart() {}

    /** Makes the twin, unless there is one of this build. It may be called from several JVMs at once. */
    static Path distribution() throws IOException {
        try (FileChannel lock = FileChannel.open(
                        Project.TARGET.resolve("quick-start.lock"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE);
                var _ = lock.lock()) {
            Path stamp = FOLDER.resolve("made-from");
            String build = describeBuild();
            if (!Files.exists(stamp) || !Files.readString(stamp).equals(build)) {
                make();
                Files.writeString(stamp, build);
            }
        }
        return TWIN;
    }

    private static void make() throws IOException {
        if (Files.exists(FOLDER)) {
            MoreFiles.deleteRecursively(FOLDER, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        for (Path file : files(Project.DISTRIBUTION)) {
            Path link = TWIN.resolve(Project.DISTRIBUTION.relativize(file));
            Files.createDirectories(link.getParent());
            Files.createLink(link, file);
        }
        addOption("-XX:DumpLoadedClassList=%s-%%p.classes");
        train();
        addOption("-XX:SharedArchiveFile=%s.jsa");
        List<Invocation> dumps = new ArrayList<>();
        try {
            for (String jvm : JVMS.keySet()) {
                dumps.add(dump(jvm));
            }
            dumps.forEach(dump -> dump.await().output());
        } finally {
            dumps.forEach(Invocation::close);
        }
    }

    private static void train() {
        String table = S3Area.create().path("table");
        String script = """
                INSERT OVERWRITE DIRECTORY '%1$s' USING parquet SELECT id, id %% 7 AS k FROM range(1000);
                SELECT k, sum(id) FROM parquet.`%1$s` JOIN range(9) USING (id) GROUP BY k ORDER BY k""";
        Pintail.of(TWIN, FOLDER)
                .with(S3Area.environment())
                .with("PINTAIL_MEMORY", "2g")
                .run("sql", "--executors", "2", script.formatted(table))
                .output();
    }

    private static Invocation dump(String jvm) throws IOException {
        Path longestList = files(FOLDER).stream()
                .filter(file -> file.getFileName().toString().matches(jvm + "-.*\\.classes"))
                .max(Comparator.comparingLong(file -> file.toFile().length()))
                .orElseThrow();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new Pintail(List.of(java), FOLDER, Map.of())
                .start(
                        "@" + TWIN.resolve(jvm).resolve("jvm.options"),
                        "-Xshare:dump",
                        "-XX:+AOTClassLinking",
                        "-XX:SharedClassListFile=" + longestList,
                        "-cp",
                        TWIN.resolve(jvm) + "/" + JVMS.get(jvm));
    }

    /** Gives each JVM its own options and this one, with a path for its files in place of {@code %s}. */
    private static void addOption(String option) throws IOException {
        for (String jvm : JVMS.keySet()) {
            Path options = Path.of(jvm, "jvm.options");
            // Writing through the link would change the distribution.
            Files.delete(TWIN.resolve(options));
            Files.writeString(
                    TWIN.resolve(options),
                    Files.readString(Project.DISTRIBUTION.resolve(options)) + "\n\""
                            + option.formatted(FOLDER.resolve(jvm)) + "\"\n");
        }
    }

    private static String describeBuild() throws IOException {
        return files(Project.DISTRIBUTION).stream()
                .map(file -> file + " " + file.toFile().lastModified())
                .collect(Collectors.joining("\n", Runtime.version() + "\n", ""));
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
