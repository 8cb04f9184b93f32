package dev.pintail.sdk.code;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * {@code AttachedMain REPORT MAIN ARGUMENTS...} runs a program for {@code pintail run}, and exits if that command is
 * killed. A failure that the program does not catch is written to the file REPORT as JSON, for the command to show.
 */
public final class AttachedMain {
    private AttachedMain() {}

    public static void main(String[] arguments) throws Throwable {
        ProcessHandle.current().parent().ifPresent(AttachedMain::exitWith);
        try {
            MainMethod.call(Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (PintailException e) {
            Files.writeString(Path.of(arguments[0]), Json.write(e.failure()));
            System.exit(1);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Exiting leaves nothing to wait for.
    private static void exitWith(ProcessHandle command) {
        command.onExit().thenRun(() -> System.exit(1));
    }
}
