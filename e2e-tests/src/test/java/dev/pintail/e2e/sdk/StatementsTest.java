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
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@EndToEnd
class StatementsTest {
    @AutoClose
    private final Session session;

    StatementsTest(Testbed testbed) {
        session = testbed.server().connect(Session.builder());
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
    void whatTheSdkIsGivenIsNotSubstituted() {
        session.conf().set("greeting", "hello ${whom}");
        session.conf().set("whom", "world");
        session.range(3).createTempView("digits");
        session.range(5).createTempView("digits${unset}");

        assertThat(session.conf().get("greeting")).isEqualTo("hello ${whom}");
        assertThat(session.sql("SELECT '${greeting}'").first().getString(0)).isEqualTo("hello world");
        assertThat(session.table("digits${unset}").count()).isEqualTo(5);
    }

    @Test
    void aTemporaryViewKeepsToWhatItFoundInTheCatalogue() {
        session.sql("CREATE SCHEMA shadowed");
        session.sql("USE shadowed");
        session.sql("CREATE VIEW ones AS SELECT 1 AS n");
        session.sql("CREATE FUNCTION ten() RETURN 10");
        session.sql("CREATE TEMPORARY VIEW early AS SELECT n + ten() AS n FROM ones");
        session.sql("CREATE TEMPORARY VIEW ones (m) AS SELECT n + 1 AS n FROM ones");
        session.sql("CREATE TEMPORARY FUNCTION ten() RETURN 20");

        Row row = session.sql("SELECT ones.m + ten(), early.n FROM ones, early").first();

        assertThat(List.of(row.getInt(0), row.getInt(1))).containsExactly(22, 11);
        session.sql("DROP SCHEMA shadowed CASCADE");
    }

    @Test
    void aValueMayBeAsLongAsItsLimit() {
        session.sql("DECLARE text = repeat('x', 499990)");

        assertThatThrownBy(() -> session.sql("SET VAR text = text || text")).hasMessageContaining("500,000 characters");
        assertThat(session.sql("SELECT length(text) AS size").first().getInt(0)).isEqualTo(499_990);
    }
}
