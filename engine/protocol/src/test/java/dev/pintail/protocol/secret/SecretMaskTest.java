package dev.pintail.protocol.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretMaskTest {
    private final SecretMask mask = new SecretMask();

    @Test
    void hidesValuesThatOverlapOrHoldEachOther() {
        mask.add(new SecretValues(Map.of("a", "abcd", "b", "cdef", "c", "abcd-longer")));

        assertThat(mask.apply("abcdef, abcd-longer, abc")).isEqualTo("***, ***, abc");
    }

    @Test
    void hidesEachLineOfAValueButNotItsBraces() {
        mask.add("{\n  \"key\": \"first\",\r\n  second line\n}\n");

        assertThat(mask.apply("{ 1: second line } \"key\": \"first\",")).isEqualTo("{ 1: *** } ***");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void hidesAValueHoweverWritesDivideItAndHoweverLongItsLine(int seed) throws IOException {
        String value = "pä€sword";
        mask.add(value);
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder();
        while (text.length() < 600_000) {
            text.append(random.nextBoolean() ? value : "pä€s").append(random.nextInt(40_000) == 0 ? "\n" : "é");
        }
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);

        ByteArrayOutputStream shown = new ByteArrayOutputStream();
        try (OutputStream masked = mask.onto(shown)) {
            for (int start = 0, length; start < bytes.length; start += length) {
                length = Math.min(1 + random.nextInt(20), bytes.length - start);
                masked.write(bytes, start, length);
            }
        }

        assertThat(shown.toString(StandardCharsets.UTF_8))
                .isEqualTo(text.toString().replace(value, "***"));
    }
}
