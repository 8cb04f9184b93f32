package dev.pintail.controlplane.telemetry.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.trace.Call;
import dev.pintail.protocol.trace.TraceStart;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases are those of W3C Trace Context. */
class TraceContextsTest {
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String SPAN = "00f067aa0ba902b7";
    private static final String PARENT = "00-" + TRACE + "-" + SPAN + "-01";

    @Test
    void continuesTheTraceThatIsNamed() {
        assertThat(start(Map.of("traceparent", List.of(PARENT), "tracestate", List.of("rojo=1", "congo=2"))))
                .isEqualTo(new TraceStart(TRACE, new TraceStart.Parent(SPAN, true, "rojo=1,congo=2"), null));
    }

    @Test
    void readsWhatItKnowsOfALaterVersion() {
        assertThat(start(Map.of("traceparent", List.of("cc-" + TRACE + "-" + SPAN + "-00-more"))))
                .isEqualTo(new TraceStart(TRACE, new TraceStart.Parent(SPAN, false, null), null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "nonsense",
                "ff-" + TRACE + "-" + SPAN + "-01",
                "00-4BF92F3577B34DA6A3CE929D0E0E4736-" + SPAN + "-01",
                "00-00000000000000000000000000000000-" + SPAN + "-01",
                "00-" + TRACE + "-0000000000000000-01",
                "00-" + TRACE + "-" + SPAN + "-0x",
                "00-" + TRACE + "-" + SPAN + "-éé",
                "00-" + TRACE + "-" + SPAN,
                PARENT + "-more"
            })
    void beginsANewTraceAfterAMalformedParent(String parent) {
        TraceStart start = start(Map.of("traceparent", List.of(parent), "tracestate", List.of("rojo=1")));

        assertThat(start.parent()).isNull();
        assertThat(start.id()).matches("[0-9a-f]{32}").isNotIn(TRACE, TraceStart.UNRECORDED.id());
    }

    @Test
    void trustsNeitherOfTwoParents() {
        assertThat(start(Map.of("traceparent", List.of(PARENT, PARENT))).parent())
                .isNull();
    }

    @Test
    void keepsTheParentOfAMalformedState() {
        assertThat(start(Map.of("traceparent", List.of(PARENT), "tracestate", List.of("no pairs")))
                        .parent())
                .isEqualTo(new TraceStart.Parent(SPAN, true, null));
    }

    @Test
    void readsTheCallAndIgnoresAMalformedOne() {
        Call call = new Call("DataFrame.show", "Ünï code+%.java", 12);

        assertThat(start(Map.of(Call.HEADER, List.of(call.toHeader()))).call()).isEqualTo(call);
        assertThat(List.of("a b", "a %zz 1", "a b 99999999999"))
                .allMatch(header -> start(Map.of(Call.HEADER, List.of(header))).call() == null);
    }

    private static TraceStart start(Map<String, List<String>> headers) {
        return TraceContexts.start(name -> headers.getOrDefault(name, List.of()));
    }
}
