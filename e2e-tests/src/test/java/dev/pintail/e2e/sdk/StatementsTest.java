package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.encoding.Row;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@EndToEnd
class StatementsTest {
    private final Session session;

    StatementsTest(Testbed testbed) {
        session = testbed.session();
    }

    @Test
    void aDataFrameKeepsTheValuesThatItWasMadeWith() {
        session.range(10).createOrReplaceTempView("digits");
        session.sql("DECLARE least BIGINT DEFAULT ?", 7);
        session.sql("CREATE TEMPORARY FUNCTION above(n BIGINT) RETURN n > least");
        String count = "EXECUTE IMMEDIATE 'SELECT count(*) FROM dig' || 'its WHERE above(id)'";
        DataFrame before = session.sql(count);

        session.sql("SET VAR least = (SELECT min(id) + :step FROM digits)", Map.of("step", 2));

        assertThat(before.first().getLong(0)).isEqualTo(2);
        assertThat(session.sql(count).first().getLong(0)).isEqualTo(7);
    }

    @Test
    void questionMarksKeepTheirPositionsAroundAName() {
        DataFrame row = session.sql("SELECT ? AS IDENTIFIER(?), ? AS last", 1, "first", 3);

        assertThat(row.first().getInt(row.first().fieldIndex("first"))).isEqualTo(1);
        assertThat(row.first().getInt(1)).isEqualTo(3);
    }

    @Test
    void theUserIsTheTenantUnlessAColumnHasTheName() {
        Row row = session.sql("SELECT user, session_user FROM VALUES ('ann') AS people(user)")
                .first();

        assertThat(List.of(row.getString(0), row.getString(1))).containsExactly("ann", "default");
    }

    @Test
    void aValueMayBeAsLongAsItsLimit() {
        session.sql("DECLARE text = repeat('x', 499990)");

        assertThatThrownBy(() -> session.sql("SET VAR text = text || text")).hasMessageContaining("500,000 characters");
        assertThat(session.sql("SELECT length(text) AS size").first().getInt(0)).isEqualTo(499_990);
    }
}
