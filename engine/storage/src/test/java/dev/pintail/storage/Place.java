package dev.pintail.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.nio.file.Path;

/** The two kinds of storage, for tests that hold for both. */
public enum Place {
    LOCAL,
    S3;

    /** A folder that does not exist yet. */
    public Location folder(Path temporary) {
        return this == LOCAL ? new Location.Local(temporary.resolve("folder")) : S3Server.newFolder();
    }

    public static void assertFails(ErrorCode code, String words, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        PintailException.class,
                        e -> assertThat(e.failure().code()).as(e.getMessage()).isEqualTo(code))
                .hasMessageContaining(words);
    }
}
