package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pintail.sdk.Pair;
import dev.pintail.sdk.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordCountTest {
    @Test
    void countsWords(@TempDir Path folder) throws Exception {
        assertEquals(17, Runtime.version().feature());
        Path text = Files.writeString(folder.resolve("text.txt"), "to be or\nnot to be\n");

        try (Session session = Session.create()) {
            var words = session.textFile(text.toString()).flatMap(line -> List.of(line.split(" ")).iterator());

            assertEquals(
                    Map.of("to", 2, "be", 2, "or", 1, "not", 1),
                    words.mapToPair(word -> Pair.of(word, 1)).reduceByKey(Integer::sum).collectAsMap());
            assertEquals(12, words.map(word -> new ObjectMapper().version().getMinorVersion()).first());
        }
    }

    @Test
    void theSdkBringsNoOtherLibrary() {
        for (String name : List.of(
                "org.apache.calcite.rel.RelNode",
                "org.duckdb.DuckDBDriver",
                "io.quarkus.runtime.Quarkus",
                "com.google.common.base.Strings",
                "com.google.flatbuffers.Table")) {
            assertThrows(ClassNotFoundException.class, () -> Class.forName(name), name);
        }
    }
}
