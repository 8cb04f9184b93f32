package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.io.MoreFiles;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.DataFrameWriter;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A daily table, from its first write to the rerun of one day. */
@EndToEnd
class PartitionedFilesTest {
    private final Testbed testbed;
    private final Session session;

    PartitionedFilesTest(Testbed testbed) {
        this.testbed = testbed;
        this.session = testbed.session();
    }

    @ParameterizedTest
    @CsvSource({"FOLDER, text", "S3, parquet"})
    void rerunningOneDayKeepsTheOthers(Place place, String format) throws IOException {
        Area area = testbed.area(place);
        String path = area.path("days");
        days(format, "(1, 'a/b', 'old'), (2, NULL, 'kept')").save(path);
        days(format, "(2, '', 'added')").mode("append").save(path);
        DataFrameWriter rerun = days(format, "(1, 'a/b', 'new')").mode("overwrite");

        assertThatThrownBy(() -> rerun.save(path)).hasMessageContaining("partitionOverwriteMode");
        rerun.option("partitionOverwriteMode", "dynamic").save(path);

        assertThat(area.files())
                .map(name -> name.replaceAll("/part-.*", ""))
                .containsExactly(
                        "days/_SUCCESS",
                        "days/day=1/shop=a%2Fb",
                        "days/day=2/shop=__HIVE_DEFAULT_PARTITION__",
                        "days/day=2/shop=__HIVE_DEFAULT_PARTITION__");
        DataFrame table = session.read().format(format).load(path);
        assertThat(lines(table)).containsExactlyInAnyOrder("new 1 a/b", "kept 2", "added 2");
        assertThat(lines(table.filter("day < 2"))).containsExactly("new 1 a/b");
    }

    @Test
    void sortedRowsStayInOrderWithinEachPartition() throws IOException {
        Path folder = testbed.folder();
        session.sql("SELECT CAST(id AS STRING) AS line, id % 2 AS odd FROM range(1200000) ORDER BY id DESC")
                .write()
                .partitionBy("odd")
                .text(folder.toString());

        List<String> lines = new ArrayList<>();
        for (Path file : ImmutableList.sortedCopyOf(MoreFiles.listFiles(folder.resolve("odd=1")))) {
            lines.addAll(Files.readAllLines(file));
        }
        assertThat(lines.stream().mapToInt(Integer::parseInt).toArray())
                .isEqualTo(
                        IntStream.iterate(1_199_999, id -> id > 0, id -> id - 2).toArray());
    }

    private DataFrameWriter days(String format, String rows) {
        return session.sql("SELECT day, CAST(shop AS STRING) AS shop, value FROM VALUES " + rows
                        + " AS t(day, shop, value)")
                .write()
                .format(format)
                .partitionBy("day", "shop");
    }

    private static List<String> lines(DataFrame table) {
        return table.selectExpr("concat_ws(' ', value, CAST(day AS STRING), shop)").collectAsList().stream()
                .map(row -> row.getString(0))
                .toList();
    }
}
