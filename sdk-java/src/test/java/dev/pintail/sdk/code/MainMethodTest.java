package dev.pintail.sdk.code;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class MainMethodTest {
    static class Classic {
        static void main(String[] arguments) throws IOException {
            throw new IOException(String.join("+", arguments));
        }

        void main() {}
    }

    static class Instance {
        void main() throws IOException {
            throw new IOException(getClass().getSimpleName());
        }
    }

    static class Heir extends Instance {}

    @Test
    void aMainWithArgumentsIsPreferredAndItsExceptionIsItsOwn() {
        assertThatThrownBy(() -> MainMethod.call(new String[] {Classic.class.getName(), "a", "b"}))
                .isInstanceOf(IOException.class)
                .hasMessage("a+b");
    }

    @Test
    void anInheritedInstanceMainRuns() {
        assertThatThrownBy(() -> MainMethod.call(new String[] {Heir.class.getName()}))
                .hasMessage("Heir");
    }

    @Test
    void aMissingClassOrMethodIsNamed() {
        assertThatThrownBy(() -> MainMethod.call(new String[] {"com.example.Gone"}))
                .hasMessage("The program has no class com.example.Gone");
        assertThatThrownBy(() -> MainMethod.call(new String[] {"java.lang.String"}))
                .hasMessage("The class java.lang.String has no main method");
    }
}
