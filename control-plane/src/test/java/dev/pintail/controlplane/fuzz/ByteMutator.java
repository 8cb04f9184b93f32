package dev.pintail.controlplane.fuzz;

import com.google.common.primitives.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages a request's body. */
final class ByteMutator {
    private static final Pattern VALUE = Pattern.compile("\"[^\"]*\"|-?\\d+|true|false|\\[]|\\{[^{}]*}");
    private static final List<String> STRAYS = List.of(
            "null",
            "[]",
            "{}",
            "[null]",
            "\"\"",
            "1e999",
            "-1",
            "1.5",
            "9".repeat(20),
            "true",
            "\"kind\"",
            "\"\\ud800\"");

    private ByteMutator() {}

    static byte[] damage(String json, Dice dice) {
        if (!dice.oneIn(3)) {
            List<MatchResult> values = VALUE.matcher(json).results().toList();
            MatchResult old = dice.pick(values);
            String stray = dice.oneIn(2) ? dice.pick(STRAYS) : dice.pick(values).group();
            return (json.substring(0, old.start()) + stray + json.substring(old.end()))
                    .getBytes(StandardCharsets.UTF_8);
        }
        byte[] bytes = json.getBytes(StandardCharsets.UTF_8);
        // The first few bytes decide the encoding.
        int at = dice.below(dice.oneIn(10) ? 4 : bytes.length);
        byte[] head = Arrays.copyOf(bytes, at);
        byte[] tail = Arrays.copyOfRange(bytes, at + 1, bytes.length);
        return switch (dice.below(5)) {
            case 0 -> head;
            case 1 -> Bytes.concat(head, Arrays.copyOfRange(bytes, dice.below(bytes.length), bytes.length));
            case 2 -> Bytes.concat(head, new byte[1 + dice.below(3)], tail);
            default -> Bytes.concat(head, new byte[] {(byte) dice.below(256)}, tail);
        };
    }
}
