package dev.pintail.storage;

import com.google.common.base.Throwables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;

/** Puts S3's errors in the user's terms. A server's own text is left out, since it may repeat the signed request. */
final class S3Failures {
    private S3Failures() {}

    static PintailException of(Location location, RuntimeException cause) {
        if (Thread.currentThread().isInterrupted()) {
            return new PintailException(ErrorCode.CANCELLED, "Cancelled while using " + location, cause);
        }
        if (cause instanceof AwsServiceException answer) {
            return ofAnswer(location, answer);
        }
        if (String.valueOf(cause.getMessage()).contains("Unable to load credentials")) {
            return new PintailException(
                    ErrorCode.ACCESS_DENIED,
                    "No AWS credentials were found for " + location
                            + ". Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE",
                    cause);
        }
        return new PintailException(
                ErrorCode.STORAGE_UNAVAILABLE,
                "Cannot reach S3 for %s: %s. Check the network and AWS_ENDPOINT_URL"
                        .formatted(location, Throwables.getRootCause(cause).getMessage()),
                cause);
    }

    private static PintailException ofAnswer(Location location, AwsServiceException answer) {
        String code =
                answer.awsErrorDetails() == null || answer.awsErrorDetails().errorCode() == null
                        ? "HTTP " + answer.statusCode()
                        : answer.awsErrorDetails().errorCode();
        if (answer instanceof NoSuchBucketException) {
            return new PintailException(
                    ErrorCode.PATH_NOT_FOUND, "The bucket of " + location + " does not exist", answer);
        }
        if (answer.statusCode() == 404) {
            return new PintailException(ErrorCode.PATH_NOT_FOUND, "Path does not exist: " + location, answer);
        }
        if (answer.statusCode() == 401 || answer.statusCode() == 403 || code.contains("Token")) {
            return new PintailException(
                    ErrorCode.ACCESS_DENIED,
                    "S3 denied access to %s (%s). Check the AWS credentials (AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE) and their permissions"
                            .formatted(location, code),
                    answer);
        }
        return new PintailException(
                ErrorCode.STORAGE_UNAVAILABLE, "S3 failed a request for " + location + " (" + code + ")", answer);
    }
}
