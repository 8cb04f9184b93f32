package dev.pintail.controlplane.driver;

import static dev.pintail.controlplane.driver.Unwatched.JOB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.connectors.Scans;
import dev.pintail.connectors.Sinks;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.home.Home;
import dev.pintail.controlplane.job.Driver.Completion;
import dev.pintail.controlplane.reach.LocalFiles;
import dev.pintail.controlplane.reach.Reach;
import dev.pintail.controlplane.store.CatalogStore;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.controlplane.store.StoredJob;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.planner.JobContext;
import dev.pintail.planner.Plan;
import dev.pintail.planner.Planner;
import dev.pintail.protocol.catalog.CatalogChange;
import dev.pintail.protocol.catalog.IfExists;
import dev.pintail.protocol.catalog.Privilege;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.catalog.TableColumn;
import dev.pintail.protocol.catalog.TableDefinition;
import dev.pintail.protocol.catalog.TableSources;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.dag.TableWrite;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.table.RowFilter;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.task.Offer;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.cache.ReadCache;
import dev.pintail.tables.JobCatalog;
import dev.pintail.tables.catalog.StoredCatalog;
import dev.pintail.tables.write.OpenWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileMetadata;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits to a table of one column, {@code n}, whose tasks the kernel stands in for. */
class TableCommitsTest {

    private static final QualifiedName NAME = new QualifiedName("default", "t");
    private static final QualifiedName GRANTED = new QualifiedName("default.default", "t");
    private static final TableDefinition DEFINITION =
            new TableDefinition(List.of(TableColumn.of(new Field("n", Primitive.INT))), List.of(), "iceberg", Map.of());
    private static final TableWrite APPEND = insert(TableWrite.Replaced.NOTHING);
    private static final Tenant OTHER =
            new Tenant("other", Tenant.Quota.NONE, Tenant.Prefixes.NONE, Tenant.Identity.NONE);

    private final Storage storage = new Storage();

    @AutoClose
    private Database database;

    @AutoClose
    private Connection kernel;

    private Path folder;
    private Catalogs catalogs;
    private TableCommits commits;

    @BeforeEach
    void open(@TempDir Path temporary) throws IOException, SQLException {
        folder = temporary;
        kernel = DriverManager.getConnection("jdbc:duckdb:");
        database = Database.sqlite(Home.open(folder.resolve("home")));
        JobStore store = new JobStore(database);
        store.add(
                new StoredJob("owner", new Unwatched(_ -> {}).status()),
                JobRequest.ofSql("", Map.of(), JobSettings.DEFAULT),
                null,
                List.of());
        Reach reach = new Reach(
                storage,
                new LocalFiles.Allowed(List.of(), List.of()),
                folder.resolve("home"),
                new Depot(new Location.Local(folder.resolve("depot"))),
                Optional.empty(),
                Tenants.of(OTHER));
        catalogs = new Catalogs(new CatalogStore(database), reach, (_, name) -> {
            throw name.missing();
        });
        commits = new TableCommits(catalogs, store, () -> {});
        another().change(new CatalogChange.CreateTable(NAME, DEFINITION, IfExists.FAIL), "first");
    }

    @Test
    void whoeverTakesOverFindsACommitAndKeepsItsFilesButNoOtherAttempts() throws Exception {
        Completion completion = job(outputs -> {
            var _ = task(outputs, 1);
            return task(outputs, 2);
        });
        commits.discard(JOB);

        assertThat(commits.settle(JOB)).contains(completion);
        assertThat(rows()).containsExactly(2);
        assertThat(dataFiles()).hasSize(1);
    }

    @Test
    void aWriteThatIsMadeAgainLandsOnce() throws Exception {
        OpenWrite late = another().write(NAME, APPEND, JOB).orElseThrow();
        job(outputs -> task(outputs, 1));

        late.commit(file(late.begin(), 1));

        assertThat(rows()).containsExactly(1);
    }

    @Test
    void aFailedJobHasNotLandedAndLeavesNoFile() throws Exception {
        assertThatThrownBy(() -> job(outputs -> {
                    var _ = task(outputs, 1);
                    throw new InterruptedException();
                }))
                .isInstanceOf(InterruptedException.class);

        assertThat(commits.settle(JOB)).isEmpty();
        commits.discard(JOB);
        assertThat(dataFiles()).isEmpty();
        assertThat(rows()).isEmpty();
    }

    @Test
    void aWriteThatReadItsTableFailsRatherThanLoseAnothersRows() throws Exception {
        write(another(), APPEND, 1);
        JobCatalog deleting = another();
        JobCatalog overwriting = another();
        JobCatalog appending = another();
        List<String> files =
                table(deleting).splits(List.of()).stream().map(Split::location).toList();
        assertThat(table(overwriting).splits(List.of())).hasSize(1);
        assertThat(appending.find(NAME)).isPresent();

        write(another(), APPEND, 2);

        assertThatThrownBy(() -> write(deleting, new TableWrite.Rewrite(files), 3))
                .hasMessageContaining("another writer");
        assertThatThrownBy(() -> write(overwriting, insert(TableWrite.Replaced.EVERYTHING), 4))
                .hasMessageContaining("another writer");
        write(appending, APPEND, 5);
        assertThat(rows()).containsExactly(1, 2, 5);
    }

    @Test
    void aRunThatFindsItsWorkDoneKeepsTheFilesOfTheRunThatDidIt() throws Exception {
        job(outputs -> task(outputs, 1));
        OpenWrite again =
                another().write(NAME, new TableWrite.Rewrite(List.of()), JOB).orElseThrow();

        again.commit(new Product(0, List.of(), List.of(), List.of()));

        assertThat(rows()).containsExactly(1);
    }

    @Test
    void aWriteFollowsAnAddedColumnButNotAReplacementWithOtherTypes() throws Exception {
        TableColumn text = TableColumn.of(new Field("n", Primitive.STRING));
        CatalogChange.NewColumn added =
                new CatalogChange.NewColumn(List.of(), TableColumn.of(new Field("m", Primitive.INT)), false, null);
        OpenWrite first = another().write(NAME, APPEND, "first").orElseThrow();
        OpenWrite second = another().write(NAME, APPEND, "second").orElseThrow();

        another().change(new CatalogChange.AddColumns(NAME, List.of(added)), "add");
        first.commit(file(first.begin(), 1));
        assertThat(rows()).containsExactly(1);

        another()
                .change(
                        new CatalogChange.CreateTable(NAME, DEFINITION.withColumns(List.of(text)), IfExists.REPLACE),
                        "replace");
        assertThatThrownBy(() -> second.commit(file(second.begin(), 2)))
                .hasMessageContainingAll("columns", "Run the statement again");
        assertThat(iceberg().currentSnapshot()).isNull();
    }

    @Test
    void aReplacementFailsRatherThanLoseAnothersRows() throws Exception {
        JobCatalog replacing = another();
        assertThat(replacing.find(NAME)).isPresent();
        write(another(), APPEND, 1);

        assertThatThrownBy(() -> write(replacing, new TableWrite.Create(DEFINITION, IfExists.REPLACE), 2))
                .hasMessageContaining("Run the statement again");

        assertThat(rows()).containsExactly(1);
    }

    @Test
    void aTableThatIsRenamedUnderADropKeepsItsFolder() {
        List<Location> freed = another().foldersFreedBy(new CatalogChange.DropTable(NAME, false));

        another().change(new CatalogChange.Rename(NAME, "u"), "rename");
        assertThat(another().unused(freed)).isEmpty();

        another().change(new CatalogChange.DropTable(new QualifiedName("default", "u"), false), "drop");
        assertThat(another().unused(freed)).hasSize(1);
    }

    @Test
    void manySmallCommitsLeaveFewManifestsAndMetadataFiles() throws Exception {
        iceberg()
                .updateProperties()
                .set("write.metadata.previous-versions-max", "3")
                .commit();
        for (int n = 0; n < 20; n++) {
            write(another(), APPEND, n);
        }
        org.apache.iceberg.Table table = iceberg();

        assertThat(rows()).isEqualTo(IntStream.range(0, 20).boxed().toList());
        assertThat(table.currentSnapshot().allManifests(table.io())).hasSizeLessThan(16);
        assertThat(Path.of(table.location(), "metadata").toFile().list((_, name) -> name.endsWith(".json")))
                .hasSize(4);
    }

    @Test
    void aDeleteByValueReachesOnlyOlderRows() throws Exception {
        for (int n = 1; n <= 3; n++) {
            write(another(), APPEND, n);
        }
        write(another(), APPEND, null);
        org.apache.iceberg.Table table = iceberg();
        Path deletes = Path.of(table.location(), "deletes.parquet");
        execute("COPY (SELECT unnest([2, NULL]) AS earlier_name) TO '" + deletes + "' (FIELD_IDS {earlier_name: 1})");
        table.newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                        .ofEqualityDeletes(1)
                        .withPath(deletes.toString())
                        .withFileSizeInBytes(Files.size(deletes))
                        .withRecordCount(2)
                        .build())
                .commit();
        write(another(), APPEND, 2);

        assertThat(rows()).containsExactlyInAnyOrder(1, 3, 2);
    }

    @Test
    void aTableIsItsTenantsAloneAndCannotNameFilesOutOfReach() {
        org.apache.iceberg.Table table = iceberg();
        String theirs = catalogs.warehouse(OTHER).root().child("file.parquet").toString();
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withPath(theirs)
                        .withFileSizeInBytes(1)
                        .withRecordCount(1)
                        .build())
                .commit();

        assertThat(catalogs.forReading(OTHER).find(NAME)).isEmpty();
        assertThatThrownBy(this::rows).hasMessageContaining("which this tenant may not read");
    }

    @Test
    void aGrantOpensOneTableUntilItIsRevoked() throws Exception {
        write(another(), APPEND, 1);
        sql(Tenant.DEFAULT, "CREATE TABLE private (n int)");
        assertThatThrownBy(() -> sql(OTHER, "SELECT * FROM default.default.t"))
                .hasMessageContaining("There is no table");

        sql(Tenant.DEFAULT, "GRANT SELECT ON TABLE default.t TO other");

        sql(OTHER, "SELECT t.n FROM default.default.t");
        assertThat(granted(others()).rows()).isEqualTo(1);
        assertThat(another().grants(NAME)).containsExactly(Map.entry("other", Privilege.SELECT));
        assertThatThrownBy(() -> sql(OTHER, "SELECT * FROM default.default.private"))
                .hasMessageContaining("There is no table");
        assertThatThrownBy(() -> others().write(GRANTED, APPEND, "theirs"))
                .hasMessageContaining("not been granted MODIFY");
        assertThatThrownBy(() -> sql(OTHER, "DELETE FROM default.default.t"))
                .hasMessageContaining("not been granted MODIFY");

        sql(Tenant.DEFAULT, "REVOKE ALL PRIVILEGES ON t FROM `other`;");
        assertThatThrownBy(() -> granted(others())).hasMessageContaining("There is no table");
    }

    @Test
    void aGranteeReachesNoFileOutsideTheTable() {
        sql(Tenant.DEFAULT, "GRANT SELECT ON t TO other");
        org.apache.iceberg.Table table = iceberg();
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withPath(catalogs.warehouse(Tenant.DEFAULT)
                                .root()
                                .child("private.parquet")
                                .toString())
                        .withFileSizeInBytes(1)
                        .withRecordCount(1)
                        .build())
                .commit();

        assertThatThrownBy(() -> granted(others()).splits(List.of()))
                .hasMessageContaining("which this tenant may not read");
    }

    @Test
    void aRevocationStopsAWriteThatIsUnderWay() throws Exception {
        sql(Tenant.DEFAULT, "GRANT MODIFY ON t TO other");
        OpenWrite first = others().write(GRANTED, APPEND, "first-of-theirs").orElseThrow();
        OpenWrite second = others().write(GRANTED, APPEND, "second-of-theirs").orElseThrow();
        first.commit(file(first.begin(), 1));
        Product late = file(second.begin(), 2);

        sql(Tenant.DEFAULT, "REVOKE MODIFY ON t FROM other");

        assertThatThrownBy(() -> second.commit(late)).hasMessageContaining("not been granted MODIFY");
        assertThat(rows()).containsExactly(1);
        assertThat(granted(others()).rows()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GRANT SELECT ON %s TO default",
                "SHOW GRANTS ON %s",
                "ALTER TABLE %s ADD COLUMN m int",
                "ALTER TABLE %s RENAME TO mine",
                "ALTER TABLE %s SET TBLPROPERTIES (a = 1)",
                "DROP TABLE %s",
                "CREATE OR REPLACE TABLE %s (n int)",
                "CALL system.expire_snapshots('%s')"
            })
    void onlyTheOwnerChangesAGrantedTablesDefinition(String statement) {
        sql(Tenant.DEFAULT, "GRANT ALL ON t TO other");

        assertThatThrownBy(() -> sql(OTHER, statement.formatted(GRANTED)))
                .hasMessageMatching("(?s).*(Only the tenant that owns|the only catalogue is).*");
    }

    @Test
    void aGrantFollowsItsTableAndIsNotInherited() {
        assertThatThrownBy(() -> sql(Tenant.DEFAULT, "GRANT SELECT ON t TO nobody"))
                .hasMessageContaining("no other tenant nobody");
        sql(Tenant.DEFAULT, "GRANT SELECT ON t TO other");

        sql(Tenant.DEFAULT, "ALTER TABLE t RENAME TO u");
        sql(Tenant.DEFAULT, "CREATE TABLE t LIKE u");

        sql(OTHER, "SELECT * FROM default.default.u");
        assertThat(others().find(GRANTED)).isEmpty();
    }

    @Test
    @Tag("slow")
    void manifestsAloneNarrowAHundredThousandFiles() {
        iceberg().updateSpec().addField("n").commit();
        org.apache.iceberg.Table table = iceberg();
        AppendFiles append = table.newFastAppend();
        // None of the files exists, so no footer can be read.
        IntStream.range(0, 100_000)
                .forEach(file -> append.appendFile(DataFiles.builder(table.spec())
                        .withPath(table.location() + "/" + file + ".parquet")
                        .withPartitionPath("n=" + file / 100)
                        .withFileSizeInBytes(9)
                        .withRecordCount(1)
                        .build()));
        append.commit();

        Table narrowed = table(another())
                .narrowed(() -> new RowFilter.Comparison(0, "=", "7"))
                .orElseThrow();

        assertThat(narrowed.rows()).isEqualTo(100);
        assertThat(narrowed.splits(List.of())).hasSize(100);
    }

    private static TableWrite insert(TableWrite.Replaced replaced) {
        return new TableWrite.Insert(List.of(), false, Map.of(), replaced);
    }

    private Completion job(Commits.Writer tasks) throws Exception {
        return commits.of(new Unwatched(_ -> {})).write(new Sink.ToTable(0, NAME, APPEND), tasks);
    }

    /** The catalogue of another statement. Its receipts only have to differ. */
    private JobCatalog another() {
        return catalogs.forJob(Tenant.DEFAULT, JOB, UUID::randomUUID);
    }

    private JobCatalog others() {
        return catalogs.forJob(OTHER, JOB, UUID::randomUUID);
    }

    private static Table granted(JobCatalog catalog) {
        return catalog.open(TableSources.source(GRANTED, Map.of())).orElseThrow();
    }

    /** Plans a tenant's statement, and makes its change if it needs no rows. */
    private void sql(Tenant tenant, String text) {
        JobCatalog catalog = catalogs.forJob(tenant, JOB, UUID::randomUUID);
        JobContext context = new JobContext(
                source -> catalog.open(source).orElseThrow(),
                catalog,
                _ -> {
                    throw new IllegalStateException();
                },
                () -> 0,
                List.of(Offer.LEAST),
                Instant.EPOCH,
                tenant.name());
        if (Planner.plan(JobRequest.ofSql(text, Map.of(), JobSettings.DEFAULT), context)
                instanceof Plan.Change(CatalogChange change)) {
            catalog.change(change, UUID.randomUUID().toString());
        }
    }

    private org.apache.iceberg.Table iceberg() {
        return new StoredCatalog(
                        new CatalogStore(database).of("default", JOB, UUID::randomUUID),
                        catalogs.warehouse(Tenant.DEFAULT))
                .load(NAME)
                .orElseThrow();
    }

    private void write(JobCatalog catalog, TableWrite write, @Nullable Integer value) throws Exception {
        OpenWrite open =
                catalog.write(NAME, write, UUID.randomUUID().toString()).orElseThrow();
        open.commit(file(open.begin(), value));
    }

    private Map<Output, Product> task(List<Optional<Output>> outputs, int value) throws Exception {
        Output output = outputs.getFirst().orElseThrow();
        return Map.of(output, file((Output.DataFiles) output, value));
    }

    private Product file(Output.DataFiles output, @Nullable Integer value) throws Exception {
        Path drafts = Files.createTempDirectory(folder, "drafts");
        execute(Sinks.copy("SELECT " + value + " AS c0", DEFINITION.schema(), output, drafts));
        Path file = Files.move(drafts.resolve("copy"), Path.of(output.folder(), UUID.randomUUID() + ".parquet"));
        return new Product(
                1,
                List.of(),
                List.of(),
                List.of(new Product.WrittenFile(file.toString(), new DataSize(Files.size(file)))));
    }

    private static Table table(JobCatalog catalog) {
        return catalog.open(TableSources.source(NAME, Map.of())).orElseThrow();
    }

    private List<Object> rows() throws SQLException {
        Table table = table(another());
        Scans scans = new Scans(storage, new ReadCache(storage, folder.resolve("cache"), DataSize.ZERO));
        try (OpenScan scan = scans.open(table.scan(List.of(0)), table.splits(List.of()));
                java.sql.Statement statement = kernel.createStatement();
                ResultSet found = statement.executeQuery(scan.sql())) {
            List<Object> values = new ArrayList<>();
            while (found.next()) {
                values.add(found.getObject(1));
            }
            return values;
        }
    }

    private List<Path> dataFiles() throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve("depot"))) {
            return all.filter(file -> file.toString().endsWith(".parquet")).toList();
        }
    }

    private void execute(String sql) throws SQLException {
        try (java.sql.Statement statement = kernel.createStatement()) {
            statement.execute(sql);
        }
    }
}
