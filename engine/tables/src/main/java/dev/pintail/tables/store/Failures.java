package dev.pintail.tables.store;

import com.google.common.base.Throwables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NamespaceNotEmptyException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.exceptions.ValidationException;

/** Gives Iceberg's exceptions their codes. */
public final class Failures {
    private Failures() {}

    /** Takes the table or schema that the work is about. */
    public static <T> T coded(Object subject, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw Throwables.getCausalChain(e).stream()
                    .flatMap(cause -> cause instanceof PintailException own ? Stream.of(own) : Stream.empty())
                    .findFirst()
                    .orElseGet(() -> new PintailException(code(e), "Cannot use " + subject + ": " + e.getMessage(), e));
        }
    }

    public static void run(Object subject, Runnable work) {
        var _ = coded(subject, () -> {
            work.run();
            return subject;
        });
    }

    /** For a statement that lost a race. Takes what the winner changed. */
    public static PintailException overtaken(String changed) {
        return new PintailException(
                ErrorCode.INPUT_CHANGED,
                "Nothing was changed, because another writer has changed " + changed + ". Run the statement again");
    }

    private static ErrorCode code(RuntimeException failure) {
        return switch (failure) {
            case NoSuchTableException _, NoSuchNamespaceException _ -> ErrorCode.UNKNOWN_TABLE;
            case NotAuthorizedException _, ForbiddenException _ -> ErrorCode.ACCESS_DENIED;
            case AlreadyExistsException _,
                    NamespaceNotEmptyException _,
                    ValidationException _,
                    IllegalArgumentException _,
                    BadRequestException _ -> ErrorCode.INVALID_QUERY;
            case UnsupportedOperationException _ -> ErrorCode.UNSUPPORTED;
            case UncheckedIOException _ -> ErrorCode.BAD_FILE;
            case CommitFailedException _, CommitStateUnknownException _, RESTException _ ->
                ErrorCode.SERVICE_UNAVAILABLE;
            default -> ErrorCode.INTERNAL_ERROR;
        };
    }
}
