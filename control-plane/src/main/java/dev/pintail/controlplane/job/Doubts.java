package dev.pintail.controlplane.job;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import java.util.Optional;

/** Words the end of a job whose rows may be in a user's database. */
final class Doubts {
    private Doubts() {}

    /** The failure to record in place of this one, if the job is {@link Driver#inDoubt}. It is never a cancel, which says that nothing was written. */
    static Optional<Failure> about(String job, Failure cause, Driver driver) {
        return driver.inDoubt(job)
                .map(table -> new Failure(
                        cause.code() == ErrorCode.CANCELLED ? ErrorCode.STORAGE_UNAVAILABLE : cause.code(),
                        "%s. Its rows may have landed in %s: they did if the comment on the table _pintail_%s has a number after \"written\""
                                .formatted(cause.message(), table, job)));
    }
}
