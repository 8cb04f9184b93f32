package dev.pintail.executor.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.KernelSql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelErrorsTest {
    private static final ScannedFiles NO_FILES = ScannedFiles.all(List.of());

    @Test
    void anInterruptThatNobodyAskedForIsTriedAgainAndNotTakenForACancel() {
        assertThat(KernelErrors.classify("INTERRUPT Error: Interrupted!", NO_FILES)
                        .code())
                .isEqualTo(ErrorCode.INTERNAL_ERROR);
    }

    @Test
    void runningOutOfRoomToSpillIsNotRunningOutOfMemory(@TempDir Path folder) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "SET threads = 1; SET memory_limit = '32MiB'; SET max_temp_directory_size = '1MiB'; SET temp_directory = "
                            + KernelSql.string(folder.toString()));
            SQLException error = catchThrowableOfType(
                    SQLException.class, () -> statement.execute("FROM range(50000000) ORDER BY hash(range)"));

            assertThat(KernelErrors.classify(error.getMessage(), NO_FILES).code())
                    .isEqualTo(ErrorCode.OUT_OF_DISK);
        }
    }

    @Test
    void aFullDiskIsNotBlamedOnTheFilesBeingRead() {
        ScannedFiles files = new ScannedFiles(List.of("s3://bucket/a.csv"), Function.identity());

        Failure failure = KernelErrors.classify(
                "IO Error: Could not write file \"/scratch/1.output\": No space left on device", files);

        assertThat(failure)
                .isEqualTo(new Failure(
                        ErrorCode.OUT_OF_DISK, "An executor's disk is full, so it cannot write /scratch/1.output"));
    }

    @Test
    void aHugeValueIsCutShort() {
        String error = "Conversion Error: Could not convert string '" + " ".repeat(1_000_000) + "' to INT32";

        Failure failure = KernelErrors.classify(error, NO_FILES);

        assertThat(failure.code()).isEqualTo(ErrorCode.INVALID_CAST);
        assertThat(failure.message()).hasSizeLessThan(300).endsWith("...' cannot be cast to INT");
    }
}
