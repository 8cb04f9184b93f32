package dev.pintail.storage;

import java.time.Duration;
import javax.xml.stream.XMLStreamException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** How often, and after what pauses, a request to S3 is made again. */
final class S3Retries {
    private static final int ATTEMPTS = 10;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration FIRST_PAUSE_WHEN_THROTTLED = Duration.ofMillis(200);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private S3Retries() {}

    static int attempts() {
        return SdkSystemSetting.AWS_MAX_ATTEMPTS.getIntegerValue().orElse(ATTEMPTS);
    }

    /** Sets up the client's own retries, which end once it has handed over a body. */
    static void configure(ClientOverrideConfiguration.Builder client) {
        client.retryStrategy(strategy()).addExecutionInterceptor(new WholeListings());
    }

    private static RetryStrategy strategy() {
        return AwsRetryStrategy.standardRetryStrategy().toBuilder()
                .maxAttempts(attempts())
                .backoffStrategy(BackoffStrategy.exponentialDelay(FIRST_PAUSE, LONGEST_PAUSE))
                .throttlingBackoffStrategy(BackoffStrategy.exponentialDelay(FIRST_PAUSE_WHEN_THROTTLED, LONGEST_PAUSE))
                // After a burst of faults the breaker would stop retries for every job that shares the client.
                .circuitBreakerEnabled(false)
                .retryOnException(S3Retries::isRace)
                // An answer that is cut short shows only as a document that does not parse.
                .retryOnExceptionOrCauseInstanceOf(XMLStreamException.class)
                .build();
    }

    /** For a body that breaks off. */
    static Backoff backoff() {
        return new Backoff(FIRST_PAUSE, LONGEST_PAUSE);
    }

    /** S3 gives this answer when a conditional request meets another for the same key, and neither has won yet. */
    private static boolean isRace(Throwable failure) {
        return failure instanceof S3Exception answer && answer.statusCode() == 409;
    }

    /** The client takes an answer that ends before its body for a listing of nothing. */
    private static final class WholeListings implements ExecutionInterceptor {
        @Override
        public void afterUnmarshalling(Context.AfterUnmarshalling context, ExecutionAttributes attributes) {
            if (context.response() instanceof ListObjectsV2Response page && page.isTruncated() == null) {
                throw RetryableException.create("The listing was cut short");
            }
        }
    }
}
