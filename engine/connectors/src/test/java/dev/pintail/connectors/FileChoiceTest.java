package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import dev.pintail.storage.Location;
import dev.pintail.storage.S3Server;
import java.util.List;
import org.junit.jupiter.api.Test;

class FileChoiceTest extends Harness {
    @Test
    void optionsChooseTheFiles() {
        file("t/k=1/a.csv", "1\n");
        file("t/k=2/a.csv", "2\n");
        file("t/k=2/b.txt", "3\n");
        file("t/k=3/a.csv", "4\n");
        assertThat(rows(csv("t/k=1", "basePath", "t", "paths", "[\"t/k=3/a.csv\"]")))
                .containsExactly("1|1", "4|3");
        assertThat(rows(csv("t", "pathGlobFilter", "*.txt"))).containsExactly("3|2");
        assertFails(ErrorCode.INVALID_QUERY, "basePath", () -> csv("t/k=1", "basePath", "t/k=2"));
        assertFails(ErrorCode.PATH_NOT_FOUND, "*.tsv", () -> csv("t", "pathGlobFilter", "*.tsv"));
        assertFails(ErrorCode.UNSUPPORTED, "more than once", () -> csv("t/k=1", "paths", "[\"t/k=1/a.csv\"]"));

        file("t/old/2020/a.csv", "5\n");
        file("t/old/_temporary/a.csv", "6\n");
        assertFails(ErrorCode.UNSUPPORTED, "recursiveFileLookup", () -> csv("t"));
        assertThat(rows(csv("t", "recursiveFileLookup", "true"))).containsExactly("1", "2", "3", "4", "5");
        file("t/old/_delta_log/00000000000000000000.json", "{}");
        assertFails(ErrorCode.UNSUPPORTED, "Delta", () -> csv("t", "recursiveFileLookup", "true"));
    }

    @Test
    void oddNamesAreReadAndHiddenOrEmptyFilesAreNot() {
        execute("COPY (SELECT 1 AS n) TO "
                + KernelSql.string(folder.resolve("one.parquet").toString()));
        for (Location root : List.of(
                new Location.Local(folder.resolve("a b+é%20")),
                S3Server.newFolder().child("a b+é%20"))) {
            storage.write(root.child("k=x y+é%25%3D").child("a=b +é%41.parquet"), bytes("one.parquet"));
            storage.write(root.child("k=x y+é%25%3D").child(".a.parquet.crc"), new byte[1]);
            storage.write(root.child("k=x y+é%25%3D").child("empty.parquet"), new byte[0]);
            storage.write(root.child("k=z_$folder$"), new byte[0]);
            storage.write(root.child("_SUCCESS"), new byte[1]);
            assertThat(rows(table(root.toString()))).containsExactly("1|x y+é%=");
        }
    }

    private Table csv(String path, String... options) {
        return table(new Source(path, "csv", List.of(), options(options)));
    }
}
