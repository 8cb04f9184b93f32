package dev.pintail.e2e.sdk;

import static dev.pintail.sdk.functions.call_function;
import static dev.pintail.sdk.functions.col;
import static dev.pintail.sdk.functions.collect_list;
import static dev.pintail.sdk.functions.count;
import static dev.pintail.sdk.functions.countDistinct;
import static dev.pintail.sdk.functions.desc;
import static dev.pintail.sdk.functions.explode_outer;
import static dev.pintail.sdk.functions.expr;
import static dev.pintail.sdk.functions.grouping_id;
import static dev.pintail.sdk.functions.lag;
import static dev.pintail.sdk.functions.lit;
import static dev.pintail.sdk.functions.max;
import static dev.pintail.sdk.functions.rank;
import static dev.pintail.sdk.functions.struct;
import static dev.pintail.sdk.functions.sum;
import static dev.pintail.sdk.functions.upper;
import static dev.pintail.sdk.functions.when;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.Column;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.Window;
import dev.pintail.sdk.WindowSpec;
import dev.pintail.sdk.encoding.Row;
import dev.pintail.sdk.functions;
import java.lang.reflect.Method;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DataFrames give what the same SQL gives, whose answers are held to Spark's, or else what Spark documents. */
@EndToEnd
class DataFramesTest {
    record Sale(
            int id,
            String region,
            String item,
            @Nullable Integer amount,
            @Nullable Double rate,
            List<String> tags) {}

    private final Session session;
    private final DataFrame sales;

    DataFramesTest(Testbed testbed) {
        session = testbed.session();
        sales = session.createDataFrame(List.of(
                new Sale(1, "north", "tea", 10, 0.5, List.of("a", "b")),
                new Sale(2, "north", "tea", 30, Double.NaN, List.of()),
                new Sale(3, "south", "tea", null, null, List.of("c")),
                new Sale(4, "south", "jam", 5, 2.0, List.of("a"))));
        sales.createOrReplaceTempView("sales");
    }

    @Test
    void columnsAreComputedAndNamedAsInSql() {
        assertSame(
                sales.where(col("id")
                                .between(1, 3)
                                .and(col("item").isin("tea", "jam"))
                                .or(col("amount").isNull()))
                        .select(
                                col("id").plus(1),
                                upper(col("region")),
                                col("id").cast("long"),
                                expr("amount * 2 AS twice"),
                                when(col("amount").gt(10), "large")
                                        .when(col("amount").isNull(), null)
                                        .otherwise("small"),
                                struct(col("id"), col("item").as("name")).as("s"),
                                lit(LocalDate.of(2024, 2, 29))),
                """
                SELECT id + 1, upper(region), CAST(id AS bigint), amount * 2 AS twice,
                  CASE WHEN amount > 10 THEN 'large' WHEN amount IS NULL THEN NULL ELSE 'small' END,
                  struct(id, item AS name) AS s, DATE '2024-02-29'
                FROM sales WHERE id <= 3""");
        assertSame(
                sales.withColumn("AMOUNT", col("amount").minus(1))
                        .withColumn("a.b", sales.col("id"))
                        .withColumnRenamed("item", "thing")
                        .drop("rate", "tags", "absent")
                        .filter("id > 1"),
                "SELECT id, region, item AS thing, amount - 1 AS AMOUNT, id AS `a.b` FROM sales WHERE id > 1");
        assertSame(
                sales.select(col("id"), explode_outer(col("tags")).as("tag")),
                "SELECT * FROM VALUES (1, 'a'), (1, 'b'), (2, NULL), (3, 'c'), (4, 'a') AS t(id, tag)");
    }

    @Test
    void groupsAndWindowsAgreeWithSql() {
        assertSame(
                sales.groupBy("region").agg(sum("amount"), countDistinct("item"), count("*")),
                "SELECT region, sum(amount), count(DISTINCT item), count(*) FROM sales GROUP BY region");
        assertSame(
                sales.rollup("region", "item").count(),
                "SELECT region, item, count(*) AS count FROM sales GROUP BY ROLLUP(region, item)");
        assertSame(
                sales.cube("region", "item").agg(grouping_id().as("level"), max("id")),
                "SELECT region, item, grouping_id() AS level, max(id) FROM sales GROUP BY CUBE(region, item)");
        WindowSpec window = Window.partitionBy("item").orderBy(col("amount").desc_nulls_first());
        assertSame(
                sales.select(
                        col("id"),
                        rank().over(window).as("r"),
                        lag("id", 1, -1).over(window).as("l"),
                        sum("id")
                                .over(window.rowsBetween(Window.currentRow(), Window.unboundedFollowing()))
                                .as("s")),
                """
                SELECT id, rank() OVER w AS r, lag(id, 1, -1) OVER w AS l,
                  sum(id) OVER (PARTITION BY item ORDER BY amount DESC NULLS FIRST ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS s
                FROM sales WINDOW w AS (PARTITION BY item ORDER BY amount DESC NULLS FIRST)""");
    }

    @Test
    void aPivotHasSparksNamesAndNulls() {
        assertThat(sales.groupBy()
                        .pivot("item", List.of("jam", "gin"))
                        .agg(collect_list("id"))
                        .first())
                .isEqualTo(Row.of(List.of(4), List.of()));
        assertSame(
                sales.groupBy("region").pivot("item").count(),
                "SELECT * FROM VALUES ('north', NULL, 2L), ('south', 1L, 1L) AS t(region, jam, tea)");
        assertSame(
                sales.groupBy("item")
                        .pivot("amount", Arrays.asList(null, 5))
                        .agg(max("region").as("r"), count("id")),
                "SELECT * FROM VALUES ('tea', 'south', 1L, NULL, 0L), ('jam', NULL, 0L, 'south', 1L) AS t(item, null_r, `null_count(id)`, `5_r`, `5_count(id)`)");
    }

    @ParameterizedTest
    @CsvSource({"inner, INNER", "left_outer, LEFT", "right, RIGHT", "outer, FULL", "leftsemi, SEMI", "anti, ANTI"})
    void eachKindOfJoinAgreesWithSql(String kind, String keyword) {
        DataFrame other = session.range(3, 6).toDF("other");

        assertSame(
                sales.join(other, sales.col("id").equalTo(other.col("other")), kind),
                "SELECT * FROM sales " + keyword + " JOIN range(3, 6) t(other) ON id = other");
    }

    @Test
    void theSidesOfASelfJoinCanBeToldApart() {
        DataFrame pairs = sales.as("a").join(sales.as("b"), col("a.id").plus(1).equalTo(col("b.id")));
        assertSame(
                pairs.drop(col("a.item")).select("a.id", "item"), "SELECT id - 1 AS id, item FROM sales WHERE id > 1");

        DataFrame best = sales.groupBy("region").agg(max("id").as("id"));
        DataFrame joined = sales.join(best, sales.col("id").equalTo(best.col("id")));
        assertSame(joined.drop(best.col("id"), best.col("region")), "SELECT * FROM sales WHERE id IN (2, 4)");
        assertSame(
                sales.join(best, List.of("id", "region"))
                        .withColumn("one", lit(1))
                        .select(sales.col("id")),
                "SELECT id FROM sales WHERE id IN (2, 4)");
    }

    @Test
    void setsKeepOrDropDuplicatesAsTheirNamesSay() {
        DataFrame items = sales.select("item");
        DataFrame twoTeas = items.filter("item = 'tea'").limit(2);

        assertThat(Stream.of(
                                items.union(twoTeas),
                                items.intersect(twoTeas),
                                items.intersectAll(twoTeas),
                                items.except(twoTeas),
                                items.exceptAll(twoTeas))
                        .map(DataFrame::count))
                .containsExactly(6L, 1L, 2L, 1L, 2L);
        assertSame(
                sales.select("id", "item").unionByName(sales.select("region", "id"), true),
                "SELECT id, item, NULL AS region FROM sales UNION ALL SELECT id, NULL, region FROM sales");
        assertSame(
                sales.dropDuplicates("region", "item").select("region", "item"),
                "SELECT DISTINCT region, item FROM sales");
    }

    @Test
    void noRowsIsAnAnswer() {
        assertThat(sales.isEmpty()).isFalse();
        assertThat(sales.filter("id > 9").isEmpty()).isTrue();
        assertThat(session.createDataFrame(List.of(), "n int").cache().collect())
                .isEmpty();
    }

    @Test
    void nullAndNanAreMissing() {
        DataFrame values = sales.select("id", "item", "amount", "rate");

        assertThat(Stream.of(
                                values.na().drop(),
                                values.na().drop("all", "amount", "rate"),
                                values.na().drop(3))
                        .map(DataFrame::count))
                .containsExactly(2L, 3L, 3L);
        assertThat(values.na()
                        .fill(1.5)
                        .na()
                        .replace("*", Map.of("tea", "chai"))
                        .orderBy(desc("id"))
                        .offset(1)
                        .take(2))
                .containsExactly(Row.of(3, "chai", 1, 1.5), Row.of(2, "chai", 30, 1.5));
    }

    @Test
    void describeIsShownAsSparkShowsIt() {
        assertThat(sales.filter("id < 4").describe("id", "region").showString(20, 20))
                .isEqualTo("""
                +-------+---+------+
                |summary| id|region|
                +-------+---+------+
                |  count|  3|     3|
                |   mean|2.0|  NULL|
                | stddev|1.0|  NULL|
                |    min|  1| north|
                |    max|  3| south|
                +-------+---+------+
                """);
    }

    @Test
    void samplingAndPartitioningKeepTheRightRows() {
        DataFrame numbers = session.range(10_000);
        DataFrame sample = numbers.sample(0.1, 7);
        List<Row> sampled = sample.collect();

        assertThat(sampled).hasSizeBetween(850, 1150).containsExactlyInAnyOrderElementsOf(sample.collect());
        List<Long> ids = new ArrayList<>();
        numbers.repartition(3, col("id"))
                .coalesce(1)
                .sortWithinPartitions(desc("id"))
                .toLocalIterator()
                .forEachRemaining(row -> ids.add(row.getLong(0)));
        assertThat(ids).hasSize(10_000).doesNotHaveDuplicates().isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void parametersAreTypedAndEitherKindOfViewReplacesTheOther() {
        assertThat(session.sql("SELECT ? + 1, ?", 1, "'; DROP VIEW sales").first())
                .isEqualTo(Row.of(2, "'; DROP VIEW sales"));
        session.sql("CREATE TEMPORARY VIEW `odd``one` AS SELECT id FROM sales");
        assertThat(session.sql("SELECT * FROM `odd``one` WHERE id > :least", Map.of("least", 1))
                        .count())
                .isEqualTo(3);

        session.table("odd`one").limit(2).createOrReplaceTempView("ODD`one");

        assertThat(session.table("odd`one").count()).isEqualTo(2);
        assertThat(session.dropTempView("odd`one")).isTrue();
        assertThat(session.dropTempView("odd`one")).isFalse();
        assertThat(session.sql("EXPLAIN SELECT * FROM sales").first().getString(0))
                .startsWith("Stage 1");
    }

    @Test
    void everyFunctionThatHasAMethodExists() throws ReflectiveOperationException {
        Map<Class<?>, Object> samples = new HashMap<>(Map.of(
                Column.class,
                col("id"),
                Column[].class,
                new Column[] {col("id")},
                int.class,
                1,
                long.class,
                1L,
                double.class,
                1.0,
                boolean.class,
                true,
                Object.class,
                1,
                String.class,
                "id",
                String[].class,
                new String[0]));
        samples.putAll(Map.of(DataType.class, Primitive.INT, Map.class, Map.of()));
        Set<String> tried = new HashSet<>(Set.of("call_function", "callUDF", "asc", "desc"));
        // These only describe partitions.
        tried.addAll(Set.of("years", "months", "days", "hours", "bucket"));
        for (Method method : functions.class.getMethods()) {
            if (method.getReturnType() == Column.class && tried.add(method.getName())) {
                method.setAccessible(true);
                Column call = (Column) method.invoke(
                        null,
                        Arrays.stream(method.getParameterTypes())
                                .map(samples::get)
                                .toArray());
                assertThat(mistakeIn(call)).as(method.getName()).isNotEqualTo(Optional.of(ErrorCode.UNKNOWN_FUNCTION));
            }
        }
        assertThat(mistakeIn(call_function("absent"))).contains(ErrorCode.UNKNOWN_FUNCTION);
    }

    private Optional<ErrorCode> mistakeIn(Column column) {
        try {
            sales.select(column);
            return Optional.empty();
        } catch (PintailException e) {
            return Optional.of(e.failure().code());
        }
    }

    private void assertSame(DataFrame actual, String sql) {
        DataFrame expected = session.sql(sql);
        assertThat(actual.schema()).isEqualTo(expected.schema());
        assertThat(actual.collect()).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected.collect());
    }
}
