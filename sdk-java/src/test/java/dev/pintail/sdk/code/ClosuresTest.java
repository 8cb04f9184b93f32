package dev.pintail.sdk.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.user.Captures;
import java.io.Serializable;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClosuresTest {
    private static final Origin ORIGIN = new Origin("App.java", 7, 0);

    private record Wrapper(List<Object> functions) implements Serializable {}

    @Test
    void anEnclosingObjectIsNamedWithAdvice() {
        assertThat(List.of(refusal(new Captures().field()), refusal(new Captures().innerClass())))
                .allSatisfy(message -> assertThat(message)
                        .contains("the enclosing 'this' (dev.pintail.user.Captures)", "local variable"));
    }

    @Test
    void thePathStartsAtTheUsersFunction() {
        assertThat(refusal(new Wrapper(List.of(Captures.nested(1)))))
                .containsSubsequence(
                        "Cannot send java.lang.Thread",
                        "through the captured variable 'settings'",
                        "-> the field 'options'",
                        "-> a value (java.lang.Thread)")
                .doesNotContain("functions", "enclosing");
    }

    @Test
    void theReceiverOfAMethodReferenceIsNotMistakenForThis() {
        assertThat(refusal(Captures.methodReference())).contains("the receiver of ::getName (java.lang.Thread)");
    }

    @Test
    void aPlainLambdaIsNamedByItsInterface() {
        assertThat(refusal(Captures.plainLambda())).contains("'trim' (a java.util.function.Function lambda)");
    }

    @Test
    void aTransientFieldIsNoObstacle() {
        assertThatNoException().isThrownBy(() -> Closures.check(Captures.transientField(), ORIGIN));
    }

    @Test
    void endlessNestingIsRefused() {
        Object chain = "end";
        for (int depth = 0; depth < 100_000; depth++) {
            chain = new Object[] {chain};
        }
        assertThat(refusal(chain)).contains("too deeply");
    }

    private static String refusal(Object closure) {
        Failure failure = catchThrowableOfType(PintailException.class, () -> Closures.check(closure, ORIGIN))
                .failure();
        assertThat(failure.code()).isEqualTo(ErrorCode.NOT_SERIALISABLE);
        assertThat(failure.origin()).isEqualTo(ORIGIN);
        return failure.message();
    }
}
