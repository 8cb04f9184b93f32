package dev.pintail.e2e.sdk;

import static dev.pintail.sdk.functions.broadcast;
import static dev.pintail.sdk.functions.coalesce;
import static dev.pintail.sdk.functions.col;
import static dev.pintail.sdk.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Dataset;
import dev.pintail.sdk.PairDataset;
import dev.pintail.sdk.SaveMode;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.UserDefinedFunction;
import dev.pintail.sdk.encoding.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What Spark programs take for granted about columns and partitions. */
@EndToEnd
class SparkHabitsTest {
    private final Testbed testbed;
    private final Session session;
    private final DataFrame left;
    private final DataFrame right;

    SparkHabitsTest(Testbed testbed) {
        this.testbed = testbed;
        session = testbed.session();
        left = session.sql("SELECT * FROM VALUES (1, 30), (2, 20), (3, 10) AS t(id, v)");
        right = session.sql("SELECT * FROM VALUES (1, 'a'), (4, 'b') AS t(id, w)");
    }

    @Test
    void anotherFramesColumnIsNeverTakenByItsName() {
        DataFrame viaJoin = left.join(right, "id").select(left.col("v"));
        DataFrame twice = left.filter("v > 0").crossJoin(viaJoin);

        assertThatThrownBy(() -> left.select(right.col("id"))).hasMessageContaining("another DataFrame");
        assertThatThrownBy(() -> twice.select(left.col("v"))).hasMessageContaining("self-join");
        assertThat(left.drop(right.col("id")).columns()).containsExactly("id", "v");
    }

    @Test
    void aDroppedOrMergedColumnCanStillBeUsed() {
        DataFrame joined = left.join(right, "id", "left").withColumn("twice", col("v").multiply(2));

        assertThat(left.select("id")
                        .filter("v < 30")
                        .withColumn("n", col("id"))
                        .orderBy("v")
                        .collect())
                .containsExactly(Row.of(3, 3), Row.of(2, 2));
        assertThat(joined.filter(right.col("id").isNull()).count()).isEqualTo(2);
        assertThatThrownBy(() -> left.select("id").select("v")).hasMessageContaining("no column v");
    }

    @Test
    void aCacheHidesNoDroppedOrMergedColumn() {
        DataFrame ids = left.select("id");
        DataFrame earlier = ids.filter("v < 30");
        ids.cache().count();
        DataFrame joined = left.join(right, "id", "left").cache();

        assertThat(earlier.cache().collect()).containsExactlyInAnyOrder(Row.of(2), Row.of(3));
        assertThat(ids.orderBy("v").collect()).containsExactly(Row.of(3), Row.of(2), Row.of(1));
        assertThat(joined.filter(right.col("id").isNull()).count()).isEqualTo(2);
        assertThatThrownBy(() -> ids.filter("absent > 0")).hasMessageContaining("no column absent");
    }

    @Test
    void aFunctionNeedsNoNameOrSession() {
        UserDefinedFunction label = udf((Integer id, Integer v) -> id + ":" + v);
        left.select(label.apply(col("id"), col("v")).as("label")).createOrReplaceTempView("labels");

        assertThat(session.sql("SELECT max(label) FROM labels").collect()).containsExactly(Row.of("3:10"));
        assertThatThrownBy(() -> udf((List<String> parts) -> 1)).hasMessageContaining("parameter 1 of udf");
    }

    @Test
    void hintsChooseThePartitions() {
        DataFrame spread = session.range(100).hint("repartition", 3).hint("unknown", "id");

        assertThat(spread.selectExpr("spark_partition_id()").distinct().count()).isEqualTo(3);
    }

    @Test
    void aJoinTakesItsConditionFromALaterFilterAndFillTakesQualifiedNames() {
        DataFrame both =
                left.as("a").join(left.as("b"), col("a.id").equalTo(col("b.id").plus(2)), "left");

        assertThat(left.join(broadcast(right))
                        .filter(left.col("id").equalTo(right.col("id")))
                        .collect())
                .containsExactly(Row.of(1, 30, 1, "a"));
        assertThat(both.filter("a.id = 1").na().fill(-1, "b.v").collect()).containsExactly(Row.of(1, 30, null, -1));
        assertThatThrownBy(() -> both.na().fill(0, "c.v")).hasMessageContaining("c.v");
    }

    @Test
    void aNumberOfPartitionsIsObeyed() throws IOException {
        List<String> lines =
                IntStream.range(0, 30).mapToObj(line -> "line " + line).toList();
        String path = Files.write(Files.createTempFile(testbed.folder(), "lines", ".txt"), lines)
                .toString();
        Dataset<String> text = session.textFile(path, 3);
        PairDataset<Integer, String> byLength = text.keyBy(String::length);

        assertThat(text.getNumPartitions()).isBetween(3, 4);
        assertThat(text.map(line -> line).collect()).isEqualTo(lines);
        assertThat(partitionSizes(byLength.keys().distinct(5)))
                .hasSize(5)
                .satisfies(sizes -> assertThat(sum(sizes)).isEqualTo(2));
        assertThat(partitionSizes(byLength.join(byLength, 5)))
                .hasSize(5)
                .satisfies(sizes -> assertThat(sum(sizes)).isEqualTo(10 * 10 + 20 * 20));
        assertThatThrownBy(() -> session.textFile(path, 0)).hasMessageContaining("from 1 to 10000");
    }

    private static <T> List<Integer> partitionSizes(Dataset<T> elements) {
        return elements.mapPartitions(each -> {
                    int size = 0;
                    for (; each.hasNext(); each.next()) {
                        size++;
                    }
                    return List.of(size).iterator();
                })
                .collect();
    }

    private static int sum(List<? extends Integer> sizes) {
        return sizes.stream().mapToInt(Integer::intValue).sum();
    }

    @Test
    void columnsThatMoveInTheFilesAreNotMistakenForEachOther() {
        String path = testbed.folder() + "/moved";
        left.write().parquet(path);
        DataFrame ids = session.read().parquet(path).drop("v");
        left.select("v", "id").write().mode(SaveMode.Overwrite).parquet(path);

        assertThatThrownBy(ids::collect).hasMessageContaining("have changed");
    }

    @Test
    void unionByNameDoesNotMatchFieldsByPosition() {
        DataFrame first = session.sql("SELECT named_struct('a', 1, 'b', 2) AS s");
        DataFrame second = session.sql("SELECT named_struct('b', 20, 'a', 10) AS s");

        assertThatThrownBy(() -> first.unionByName(second)).hasMessageContaining("same names and order");
    }

    @Test
    void unionAndCoalesceLeavePartitionsAsTheyWere() {
        Dataset<Integer> three = session.parallelize(List.of(1, 2, 3, 4, 5, 6), 3);
        Dataset<Integer> one = session.parallelize(List.of(7, 8), 1);
        DataFrame sample = session.range(200).repartition(3).sample(0.5, 7);

        assertThat(withoutHeads(three).coalesce(1).collect()).containsExactly(2, 4, 6);
        assertThat(withoutHeads(one).union(three).collect()).containsExactly(8, 1, 2, 3, 4, 5, 6);
        assertThat(withoutHeads(three.union(one)).collect()).containsExactly(2, 4, 6, 8);
        assertThat(sample.coalesce(1).collect()).containsExactlyInAnyOrderElementsOf(sample.collect());
    }

    @Test
    void eachTextFileStartsAPartition() throws IOException {
        Path folder = Files.createDirectory(testbed.folder().resolve("headed"));
        for (int i = 0; i < 5; i++) {
            Files.writeString(folder.resolve(i + ".txt"), "header\nrow " + i + "\n");
        }

        assertThat(withoutHeads(session.textFile(folder.toString())).collect())
                .containsExactly("row 0", "row 1", "row 2", "row 3", "row 4");
    }

    @Test
    void aJavaFunctionIsItselfAndIsCalledOnlyWhereNeeded() {
        UserDefinedFunction next = session.udf().register("shifted", (Integer id) -> id + 1);
        UserDefinedFunction same = session.udf().register("shifted", (Integer id) -> id);
        UserDefinedFunction never = session.udf().register("never", (Integer id) -> 1 / (id - id));

        assertThat(left.join(right, next.apply(left.col("id")).equalTo(same.apply(right.col("id"))), "left")
                        .select(coalesce(left.col("id"), never.apply(col("v"))), col("w"))
                        .collect())
                .containsExactlyInAnyOrder(Row.of(1, null), Row.of(2, null), Row.of(3, "b"));
    }

    private static <T> Dataset<T> withoutHeads(Dataset<T> rows) {
        return rows.mapPartitions(partition -> {
            partition.next();
            return partition;
        });
    }
}
