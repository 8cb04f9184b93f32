package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.ParquetFiles;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Scans fetch little, notice change, and spread. */
@EndToEnd
@Tag("slow")
class ScanTest {
    private static final String WIDE_TABLE =
            "SELECT range AS id, md5(range::TEXT) || md5((-range)::TEXT) AS padding FROM range(1000000)";
    private static final String SUM_OF_IDS = "499999500000";

    private final Testbed testbed;
    private final Jobs jobs;

    ScanTest(Testbed testbed) {
        this.testbed = testbed;
        this.jobs = testbed.server().jobs();
    }

    @Test
    void aNarrowQueryFetchesOnlyItsColumn() throws IOException, SQLException {
        Path file = ParquetFiles.write(testbed.folder(), WIDE_TABLE);
        Area area = testbed.area(Place.S3);
        area.put("t.parquet", file);

        JobStatus job = run("SELECT sum(id) FROM t", area, JobSettings.DEFAULT);

        assertThat(onlyValue(job)).isEqualTo(SUM_OF_IDS);
        assertThat(job.metrics().storageBytes().bytes()).isPositive().isLessThan(Files.size(file) / 4);
    }

    @Test
    void theLargestDoubleIsNotTakenFromTheFooter() throws IOException, SQLException {
        Area area = testbed.area(Place.FOLDER);
        area.put("t.parquet", ParquetFiles.write(testbed.folder(), "SELECT range::DOUBLE AS x FROM range(4)"));

        assertThat(onlyValue(run("SELECT max(x) FROM t", area, JobSettings.DEFAULT)))
                .isEqualTo("3.0");
    }

    @Test
    void aNarrowRangeFetchesOnlyItsRowGroup() throws IOException, SQLException {
        Path file = ParquetFiles.write(testbed.folder(), WIDE_TABLE);
        Area area = testbed.area(Place.S3);
        area.put("t.parquet", file);

        JobStatus job =
                run("SELECT sum(length(padding)) FROM t WHERE id BETWEEN 500000 AND 500009", area, JobSettings.DEFAULT);

        assertThat(onlyValue(job)).isEqualTo("640");
        assertThat(job.metrics().storageBytes().bytes()).isPositive().isLessThan(Files.size(file) / 4);
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatChangesWithinItsSizeIsNoticed(Place place) throws IOException, SQLException {
        Path ones = ParquetFiles.write(testbed.folder(), "SELECT 1 AS n FROM range(1000)");
        Path twos = ParquetFiles.write(testbed.folder(), "SELECT 2 AS n FROM range(1000)");
        assertThat(twos).hasSize(Files.size(ones));
        Area area = testbed.area(place);

        area.put("t.parquet", ones);
        assertThat(onlyValue(run("SELECT sum(n) FROM t", area, Jobs.executors(1))))
                .isEqualTo("1000");
        area.put("t.parquet", twos);
        assertThat(onlyValue(run("SELECT sum(n) FROM t", area, Jobs.executors(1))))
                .isEqualTo("2000");
    }

    @ParameterizedTest
    @EnumSource
    void oneBigFileIsSharedAmongExecutors(Place place) throws IOException, SQLException {
        Area area = testbed.area(place);
        area.put("t.parquet", ParquetFiles.write(testbed.folder(), WIDE_TABLE));

        JobStatus job = run("SELECT sum(id) FROM t WHERE length(padding) = 64", area, Jobs.executors(2));

        assertThat(onlyValue(job)).isEqualTo(SUM_OF_IDS);
        assertThat(job.stages())
                .filteredOn(stage -> stage.inputs().isEmpty())
                .singleElement()
                .satisfies(scan -> {
                    assertThat(scan.tasks()).isGreaterThan(1);
                    assertThat(scan.executors()).hasSize(2);
                });
    }

    private JobStatus run(String sql, Area area, JobSettings settings) {
        return jobs.run(Query.of(sql, Map.of("t", area.path("t.parquet"))), settings);
    }

    private String onlyValue(JobStatus job) {
        assertThat(job.failure()).isNull();
        Answer.Rows answer = (Answer.Rows) jobs.answer(job);
        assertThat(answer.rows()).hasSize(1);
        return answer.rows().getFirst().getFirst();
    }
}
