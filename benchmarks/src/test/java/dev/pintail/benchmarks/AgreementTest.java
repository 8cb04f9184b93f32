package dev.pintail.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.e2e.answers.Answer;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AgreementTest {
    private static final Answer SPARKS = value("decimal(19,6)", "0.333333");

    @Test
    void pintailMustMatchDigitsAndTypes() {
        assertThat(faults(Contender.PINTAIL, SPARKS)).isEmpty();
        assertThat(faults(Contender.PINTAIL, value("decimal(19,6)", "0.333334")))
                .hasSize(1);
        assertThat(faults(Contender.PINTAIL, value("double", "0.333333"))).hasSize(1);
    }

    @Test
    void duckDbMustComeNear() {
        assertThat(faults(Contender.DUCKDB, value("DOUBLE", "0.3333333333333333")))
                .isEmpty();
        assertThat(faults(Contender.DUCKDB, value("DOUBLE", "0.33334"))).hasSize(1);
        assertThat(faults(Contender.DUCKDB, new Answer.Rows(List.of(), List.of())))
                .hasSize(1);
    }

    @Test
    void aFailedQueryIsAFault() {
        assertThat(faults(Contender.PINTAIL, new Answer.Failed("OUT_OF_MEMORY", "No room")))
                .containsExactly("Pintail, q1: No room");
    }

    @Test
    void cometMustHaveRunThePlan() {
        assertThat(faults(Contender.COMET, SPARKS)).singleElement().asString().contains("not native");
    }

    private static List<String> faults(Contender contender, Answer answer) {
        Timings timings = new Timings(List.of(contender), List.of("q1"));
        timings.add(contender, "q1", Measurement.of(() -> answer));
        return Agreement.faults(timings, (query, rows) -> rows, query -> Optional.of(SPARKS));
    }

    private static Answer value(String type, String value) {
        return new Answer.Rows(List.of(new Answer.Column("n", type)), List.of(List.of(value)));
    }
}
