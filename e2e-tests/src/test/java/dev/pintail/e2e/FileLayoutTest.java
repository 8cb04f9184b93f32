package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Through real shuffles, writes give few files and reads open only those that they need. */
@EndToEnd
class FileLayoutTest {
    private final Session session;

    private final Path out;

    FileLayoutTest(Testbed testbed) {
        session = testbed.session(2);
        out = testbed.folder().resolve("out");
    }

    @Test
    void aSmallResultIsOneFileUnlessItsPartitionsWereAskedFor() throws IOException {
        DataFrame counts = session.sql("SELECT id % 100 AS k, count(*) AS n FROM range(0, 10000, 1, 8) GROUP BY 1");
        counts.write().parquet(out.toString());
        assertThat(parts()).hasSize(1);
        counts.repartition(3).write().mode("overwrite").parquet(out.toString());
        assertThat(parts()).hasSize(3);
        counts.write().mode("overwrite").option("maxRecordsPerFile", 30).json(out.toString());
        assertThat(parts()).hasSize(4);
        assertThat(session.read().json(out.toString()).count()).isEqualTo(100);
    }

    @Test
    void eachPartitionIsOneFileAndOnlyThoseThatAFilterNeedsAreOpened() throws IOException {
        session.sql("SELECT id, concat('k', id % 4) AS k FROM range(0, 1000, 1, 8)")
                .write()
                .partitionBy("k")
                .parquet(out.toString());
        assertThat(parts()).map(Path::getParent).hasSize(4).doesNotHaveDuplicates();

        Files.writeString(parts().getLast(), "damaged");
        DataFrame table = session.read().schema("id bigint, k string").parquet(out.toString());
        assertThat(table.where("k IN ('k0', 'k1') AND id < 8").count()).isEqualTo(4);
        assertThat(table.where("(initcap(k) = 'K0' AND id < 8) OR k RLIKE '[2]$'")
                        .count())
                .isEqualTo(252);
        assertThat(table.where("k = 'none'").count()).isZero();
        assertThatThrownBy(() -> table.where("k = 'k0' OR id = 3").count()).hasMessageContaining("k=k3");
        assertThat(session.read()
                        .option("basePath", out.toString())
                        .parquet(out + "/k=k0", out + "/k=k2")
                        .where("k = 'k2'")
                        .count())
                .isEqualTo(250);
    }

    @Test
    void timesAreWrittenInTheGivenZoneAndPattern() throws IOException {
        session.sql(
                        "SELECT TIMESTAMP '2020-01-02 03:04:05Z' AS t, DATE '2020-01-02' AS d, TIMESTAMP '2020-01-02 00:00:00Z' AS k")
                .write()
                .option("timeZone", "Asia/Kolkata")
                .option("dateFormat", "d MMM yyyy")
                .partitionBy("k")
                .csv(out.toString());
        assertThat(parts().getFirst())
                .hasParent(out.resolve("k=2020-01-02 05%3A30%3A00"))
                .hasContent("2020-01-02T08:34:05.000+05:30,2 Jan 2020");
    }

    private List<Path> parts() throws IOException {
        try (Stream<Path> files = Files.walk(out)) {
            return files.filter(file -> file.getFileName().toString().startsWith("part-"))
                    .sorted()
                    .toList();
        }
    }
}
