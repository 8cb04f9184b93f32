package dev.pintail.benchmarks.engine;

import dev.pintail.protocol.type.DataSize;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How each peer is started and tuned. */
final class PeerCommands {
    private static final Path THIS_JDK = Path.of(System.getProperty("java.home"));
    private static final String THIS_CLASS_PATH = System.getProperty("java.class.path");
    private static final String SPARK_MAIN = "dev.pintail.benchmarks.spark.SparkEngine";
    private static final String DUCKDB_MAIN = "dev.pintail.benchmarks.duckdb.DuckDbEngine";

    /** Spark's default of 200 partitions suits a cluster, and slows one machine. */
    private static final int SHUFFLE_PARTITIONS_PER_CORE = 4;

    private PeerCommands() {}

    static List<String> spark(Setup setup) throws IOException {
        return sparkWith(
                setup, THIS_JDK, "spark", List.of("-Xmx" + setup.memory().bytes()));
    }

    static List<String> comet(Setup setup) throws IOException {
        // Comet's operators live off the heap, and Spark's driver and broadcasts on it.
        DataSize heap = setup.memory().times(0.25);
        return sparkWith(
                setup,
                setup.cometJdk(),
                "comet",
                List.of(
                        "-Xmx" + heap.bytes(),
                        "-Dspark.memory.offHeap.enabled=true",
                        "-Dspark.memory.offHeap.size="
                                + setup.memory().minus(heap).bytes(),
                        "-Dspark.plugins=org.apache.spark.CometPlugin",
                        "-Dspark.shuffle.manager=org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager",
                        "-Dspark.comet.exec.replaceSortMergeJoin=true",
                        "-Dspark.sql.extendedExplainProviders=org.apache.comet.ExtendedExplainInfo"));
    }

    static List<String> duckDb(Setup setup) {
        return List.of(
                java(THIS_JDK),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                THIS_CLASS_PATH,
                DUCKDB_MAIN,
                "threads=" + setup.cores(),
                "memory_limit=" + setup.memory().bytes() + "B",
                "temp_directory=" + setup.scratch().resolve("duckdb"),
                "parquet_metadata_cache=true");
    }

    private static List<String> sparkWith(Setup setup, Path jdk, String peer, List<String> options) throws IOException {
        Path benchmarks = setup.project().resolve("benchmarks");
        String classPath = Files.readString(benchmarks.resolve("target/" + peer + ".classpath"));
        List<String> command = new ArrayList<>(List.of(
                java(jdk),
                "@" + benchmarks.resolve("peers/spark.options"),
                "-XX:+UseParallelGC",
                "-Dspark.master=local[" + setup.cores() + "]",
                "-Dspark.sql.shuffle.partitions=" + SHUFFLE_PARTITIONS_PER_CORE * setup.cores(),
                "-Dspark.local.dir=" + setup.scratch()));
        command.addAll(options);
        command.addAll(List.of("-cp", classPath + File.pathSeparator + THIS_CLASS_PATH, SPARK_MAIN));
        return command;
    }

    private static String java(Path jdk) {
        return jdk.resolve("bin/java").toString();
    }
}
