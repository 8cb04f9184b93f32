package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.Dataset;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A lambda's mistake is reported with its cause, at the line of its own transformation. */
@EndToEnd
class LambdaMistakesTest {
    private final Testbed testbed;
    private final Session session;

    record Version(int number) implements Comparable<Version> {
        @Override
        public int compareTo(Version other) {
            return Integer.compare(other.number, number);
        }
    }

    LambdaMistakesTest(Testbed testbed) {
        this.testbed = testbed;
        this.session = testbed.session();
    }

    @Test
    void anExceptionNamesItsLineItsCauseAndTheFile() throws IOException {
        Path file = Files.writeString(testbed.folder().resolve("numbers.txt"), "1\ntwo\n");
        Dataset<String> lines = session.textFile(file.toString()).map(String::strip);
        Origin origin = nextLine();
        Dataset<Integer> numbers = lines.map(line -> parse(line));

        Failure failure = failureOf(() -> numbers.filter(number -> number > 0).count());

        assertThat(failure.code()).isEqualTo(ErrorCode.USER_CODE_FAILED);
        assertThat(failure.origin()).isEqualTo(origin);
        assertThat(failure.message())
                .contains("map failed", "NumberFormatException", "\"two\"", "LambdaMistakesTest.parse(", "numbers.txt");
    }

    @Test
    void anUnserialisableCaptureIsNamedAtTheCall() {
        Dataset<Integer> numbers = session.parallelize(List.of(1));
        Scanner scanner = new Scanner("1");

        Origin origin = nextLine();
        Failure failure = failureOf(() -> numbers.map(number -> number + scanner.nextInt()));

        assertThat(failure.code()).isEqualTo(ErrorCode.NOT_SERIALISABLE);
        assertThat(failure.origin()).isEqualTo(origin);
        assertThat(failure.message()).contains("java.util.Scanner");
    }

    @Test
    void keysThatWouldGroupOrSortWronglyAreRefused() {
        Dataset<Integer> numbers = session.parallelize(List.of(1), 1);

        assertThat(failureOf(() -> numbers.groupBy(number -> new int[] {number}).count())
                        .message())
                .contains("int[] cannot be a key");
        assertThat(failureOf(() -> numbers.sortBy(Version::new).collect()).message())
                .contains("compareTo", "Version");
    }

    private static int parse(String text) {
        return Integer.parseInt(text);
    }

    private static Origin nextLine() {
        StackTraceElement caller = new Throwable().getStackTrace()[1];
        return new Origin(caller.getFileName(), caller.getLineNumber() + 1, 0);
    }

    private static Failure failureOf(Supplier<?> action) {
        return catchThrowableOfType(PintailException.class, action::get).failure();
    }
}
