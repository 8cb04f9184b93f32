package dev.pintail.e2e.sdk;

import static dev.pintail.sdk.functions.bucket;
import static dev.pintail.sdk.functions.col;
import static dev.pintail.sdk.functions.days;
import static dev.pintail.sdk.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.encoding.Row;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Registered folders, the SDK's table API, and the alterations that Spark has only for Iceberg's tables. */
@EndToEnd
class CatalogueTest {
    private final String schema = "s_" + UUID.randomUUID().toString().replace('-', '_');
    private final Testbed testbed;

    @AutoClose
    private final Session session;

    CatalogueTest(Testbed testbed) {
        this.testbed = testbed;
        session = testbed.server().connect(Session.builder());
        session.sql("CREATE SCHEMA " + schema);
        session.catalog().setCurrentDatabase(schema);
    }

    @AfterEach
    void dropSchema() {
        session.sql("DROP SCHEMA " + schema + " CASCADE");
    }

    @Test
    void aRegisteredFolderIsOverwrittenByPartitionAndOutlivesItsName() {
        String folder = testbed.area(Place.FOLDER).path("days");
        session.sql(
                "CREATE TABLE t (day int, shop string, n int) USING csv OPTIONS (header true) PARTITIONED BY (day, shop) LOCATION '"
                        + folder + "'");
        assertThat(rows("t")).isEmpty();

        session.sql("INSERT INTO t VALUES (1, 1, 'a/b'), (2, 2, 'a/b'), (3, 2, 'c'), (4, 3, 'c')");
        session.sql("INSERT OVERWRITE t PARTITION (day = '02', shop = 'a/b') VALUES (20)");
        session.sql("INSERT OVERWRITE t PARTITION (day = 3, shop = 'c') SELECT 0 WHERE false");
        assertThatThrownBy(() -> session.sql("INSERT OVERWRITE t VALUES (5, 1, 'a/b')"))
                .hasMessageContaining("partitionOverwriteMode");
        session.sql("INSERT OVERWRITE t WITH (partitionOverwriteMode 'dynamic') VALUES (10, 1, 'a/b')");
        assertThatThrownBy(() -> session.sql("DELETE FROM t")).hasMessageContaining("registered folder");
        session.sql("DROP TABLE t");

        session.sql("CREATE TABLE again USING csv OPTIONS (header true, inferSchema true, path '" + folder + "')");
        session.sql(
                "INSERT OVERWRITE again WITH (partitionOverwriteMode 'static') PARTITION (day = 1) VALUES (11, 'd')");
        assertThat(rows("again")).containsExactlyInAnyOrder("[11,1,d]", "[20,2,a/b]", "[3,2,c]");
    }

    @Test
    void aFolderIsNamedOnlyOnceItHasBeenFilled() {
        String folder = testbed.area(Place.FOLDER).path("filled");
        String create = "CREATE TABLE %s USING parquet PARTITIONED BY (k) LOCATION '" + folder
                + "' AS SELECT 'a' AS k, 6 div id AS n FROM range(%d, 3)";
        assertThatThrownBy(() -> session.sql(create.formatted("t", 0))).hasMessageContaining("zero");
        assertThat(session.catalog().tableExists("t")).isFalse();

        session.sql(create.formatted("t", 1));
        session.sql("SELECT 9L AS n, 'b' AS k")
                .write()
                .mode("append")
                .partitionBy("k")
                .parquet(folder);

        assertThat(rows("t")).containsExactlyInAnyOrder("[6,a]", "[3,a]", "[9,b]");
        assertThatThrownBy(() -> session.sql(create.formatted("u", 1))).isInstanceOf(PintailException.class);
    }

    @Test
    void saveAsTableHonoursEachModeAndKeepsPartitionsThatItWasNotToldToDrop() {
        day(1, 1).write().mode("append").partitionBy("day").saveAsTable("t");
        day(2, 2).select("day", "n").write().mode("append").saveAsTable(schema + ".t");
        day(3, 3).write().mode("ignore").saveAsTable("t");
        assertThatThrownBy(() -> day(3, 3).write().saveAsTable("t")).hasMessageContaining("exists already");
        assertThatThrownBy(() -> day(4, 1).write().mode("overwrite").saveAsTable("t"))
                .hasMessageContaining("partitionOverwriteMode");
        day(5, 1)
                .write()
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .saveAsTable("t");
        day(6, 6).toDF("by", "position").write().insertInto("t");
        assertThat(rows(schema + ".t")).containsExactlyInAnyOrder("[5,1]", "[2,2]", "[6,6]");

        session.range(1)
                .write()
                .mode("overwrite")
                .option("partitionOverwriteMode", "static")
                .saveAsTable("t");
        assertThat(rows("t")).containsExactly("[0]");
    }

    @Test
    void writeToReplacesOnlyWhatItIsAskedTo() {
        assertThatThrownBy(() -> day(1, 1).writeTo("t").replace()).hasMessageContaining("no table");
        day(1, 1).union(day(2, 2)).writeTo("t").partitionedBy(col("day")).create();
        day(3, 3).writeTo("t").append();
        day(10, 1).writeTo("t").overwritePartitions();
        day(20, 2).writeTo("t").overwrite(col("day").equalTo(2));
        assertThatThrownBy(() -> day(4, 4).writeTo("t").overwrite(col("day").equalTo(3)))
                .hasMessageContaining("does not meet");
        assertThat(rows("t")).containsExactlyInAnyOrder("[10,1]", "[20,2]", "[3,3]");

        session.sql("SELECT 1 AS n, DATE'2026-01-02' AS at")
                .writeTo("t")
                .partitionedBy(days(col("at")), bucket(4, col("n")))
                .tableProperty("note", "it's ${x}")
                .createOrReplace();
        assertThat(session.sql("SHOW CREATE TABLE t").first().getString(0))
                .contains("PARTITIONED BY (days(at), bucket(4, n))", "'it\\'s ${x}'");
        session.table("t").limit(0).writeTo("t").overwrite(lit(true));
        assertThat(rows("t")).isEmpty();
    }

    @Test
    void theCatalogListsViewsOfBothKindsAndDropsOnlyTemporaryOnes() {
        session.sql("CREATE VIEW v AS SELECT 1 AS n");
        session.range(1).createOrReplaceTempView("passing");

        assertThat(session.catalog().currentDatabase()).isEqualTo(schema);
        assertThat(session.catalog().listTables().collectAsList())
                .map(Row::toString)
                .containsExactly("[" + schema + ",v,false]", "[,passing,true]");
        assertThat(session.sql("DESCRIBE SCHEMA " + schema).collectAsList())
                .map(Row::toString)
                .contains("[Namespace Name," + schema + "]");
        assertThat(session.catalog().databaseExists("absent")).isFalse();
        assertThat(session.catalog().dropTempView("v")).isFalse();
        assertThat(session.catalog().dropTempView("passing")).isTrue();
        assertThat(session.table(schema + ".v").select("v.n").first().getInt(0)).isEqualTo(1);
    }

    @Test
    void anIcebergTableKeepsItsRowsAsItsColumnsChange() {
        session.sql("CREATE TABLE t (a tinyint NOT NULL, b varchar(1), gone int, d int DEFAULT 4) USING iceberg");
        session.sql("INSERT INTO t VALUES (1, 'x', 2, 3)");

        assertThat(session.sql("SHOW GRANTS ON t").count()).isZero();
        session.sql("ALTER TABLE t RENAME COLUMN a TO n");
        session.sql("ALTER TABLE t DROP COLUMN gone");
        session.sql("ALTER TABLE t ALTER COLUMN n TYPE bigint, b TYPE string");
        session.sql("ALTER TABLE t ALTER COLUMN n DROP NOT NULL, b FIRST");
        assertThatThrownBy(() -> session.sql("ALTER TABLE t ALTER COLUMN n TYPE int"))
                .isInstanceOfSatisfying(
                        PintailException.class,
                        e -> assertThat(e.failure().code().fault()).isEqualTo(Fault.USER));
        session.sql(
                "MERGE INTO t USING (SELECT 'long' AS b) s ON t.b = s.b WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (b) VALUES (s.b)");

        assertThat(rows("t")).containsExactlyInAnyOrder("[x,1,3]", "[long,null,4]");
    }

    private DataFrame day(int n, int day) {
        return session.sql("SELECT ? AS n, ? AS day", n, day);
    }

    private List<String> rows(String table) {
        return session.table(table).collectAsList().stream().map(Row::toString).toList();
    }
}
