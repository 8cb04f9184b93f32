package dev.pintail.e2e.sdk;

import static dev.pintail.sdk.functions.col;
import static dev.pintail.sdk.functions.from_csv;
import static dev.pintail.sdk.functions.from_json;
import static dev.pintail.sdk.functions.from_xml;
import static dev.pintail.sdk.functions.json_tuple;
import static dev.pintail.sdk.functions.schema_of_json;
import static dev.pintail.sdk.functions.struct;
import static dev.pintail.sdk.functions.to_csv;
import static dev.pintail.sdk.functions.to_json;
import static dev.pintail.sdk.functions.to_xml;
import static dev.pintail.sdk.functions.when;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.type.DataType;
import dev.pintail.sdk.Column;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.encoding.Row;
import java.util.Map;
import org.junit.jupiter.api.Test;

@EndToEnd
class DocumentFunctionsTest {
    /** More than the kernel hands to Java at once. */
    private static final int ROWS = 5000;

    private final DataFrame rows;

    DocumentFunctionsTest(Testbed testbed) {
        Column text = when(col("id").mod(3).gt(0), col("id").cast("string"));
        rows = testbed.session()
                .range(ROWS)
                .select(when(col("id").mod(7).gt(0), struct(col("id"), text.as("text")))
                        .as("r"));
    }

    @Test
    void whatIsWrittenIsReadBack() {
        Map<String, String> tabs = Map.of("sep", "\t");
        Column same = from_json(to_json(col("r")), schema_of_json("{\"id\":1,\"text\":\"x\"}"))
                .eqNullSafe(col("r"))
                .and(from_csv(to_csv(col("r"), tabs), "id BIGINT, text STRING", tabs)
                        .eqNullSafe(col("r")))
                .and(from_xml(to_xml(col("r")), DataType.parse("struct<id:bigint,text:string>"))
                        .eqNullSafe(col("r")));

        assertThat(rows.filter(same).count()).isEqualTo(ROWS);
    }

    @Test
    void aTupleIsAColumnForEachName() {
        assertThat(rows.filter(col("r.id").equalTo(3))
                        .select(json_tuple(to_json(col("r")), "text", "id"))
                        .collectAsList())
                .containsExactly(Row.of(null, "3"));
    }
}
