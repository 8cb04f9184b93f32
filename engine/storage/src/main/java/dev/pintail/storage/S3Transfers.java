package dev.pintail.storage;

import com.google.common.io.ByteSource;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Uploads and copies objects: in one request when they are small, otherwise in parallel parts. */
final class S3Transfers {
    private static final DataSize UPLOAD_PART = DataSize.ofMebibytes(16);
    private static final DataSize COPY_PART = DataSize.ofMebibytes(512);
    private static final int MAX_PARTS = 10_000;
    private static final int NOT_FOUND = 404;
    /** The metadata by which an object tells which upload made it. */
    private static final String MADE_BY = "pintail-upload";
    /** A socket's time-out does not cover sending, which stalls for ever if the other end has frozen. */
    private static final Duration LONGEST_SEND = Duration.ofMinutes(15);

    private final S3Client client;

    S3Transfers(S3Client client) {
        this.client = client;
    }

    static String header(ByteRange range) {
        return "bytes=" + range.start() + "-" + (range.end() - 1);
    }

    /** Fails if the target has a version that matches {@code ifNoneMatch}. */
    void upload(ByteSource source, Location.S3 target, @Nullable String ifNoneMatch) throws IOException {
        ByteRange extent = new ByteRange(0, source.size());
        List<ByteRange> parts = parts(extent, UPLOAD_PART);
        if (parts.size() <= 1) {
            client.putObject(
                    request -> request.bucket(target.bucket())
                            .key(target.key())
                            .ifNoneMatch(ifNoneMatch)
                            .overrideConfiguration(S3Transfers::limitSending),
                    body(source, extent, target));
            return;
        }
        inParts(
                target,
                parts,
                ifNoneMatch,
                (upload, number, range) -> client.uploadPart(
                                request -> request.bucket(target.bucket())
                                        .key(target.key())
                                        .uploadId(upload)
                                        .partNumber(number)
                                        .overrideConfiguration(S3Transfers::limitSending),
                                body(source, range, target))
                        .eTag());
    }

    void copy(Location.S3 source, ByteRange extent, Location.S3 target) {
        List<ByteRange> parts = parts(extent, COPY_PART);
        if (parts.size() <= 1) {
            client.copyObject(request -> request.sourceBucket(source.bucket())
                    .sourceKey(source.key())
                    .destinationBucket(target.bucket())
                    .destinationKey(target.key()));
            return;
        }
        inParts(
                target,
                parts,
                null,
                (upload, number, range) -> client.uploadPartCopy(request -> request.sourceBucket(source.bucket())
                                .sourceKey(source.key())
                                .copySourceRange(header(range))
                                .destinationBucket(target.bucket())
                                .destinationKey(target.key())
                                .uploadId(upload)
                                .partNumber(number))
                        .copyPartResult()
                        .eTag());
    }

    private void inParts(Location.S3 target, List<ByteRange> parts, @Nullable String ifNoneMatch, PartSender sender) {
        String token = UUID.randomUUID().toString();
        String upload = client.createMultipartUpload(request ->
                        request.bucket(target.bucket()).key(target.key()).metadata(Map.of(MADE_BY, token)))
                .uploadId();
        try {
            List<CompletedPart> sent = Parallel.map(
                    IntStream.rangeClosed(1, parts.size()).boxed().toList(),
                    number -> CompletedPart.builder()
                            .partNumber(number)
                            .eTag(sender.send(upload, number, parts.get(number - 1)))
                            .build());
            client.completeMultipartUpload(request -> request.bucket(target.bucket())
                    .key(target.key())
                    .uploadId(upload)
                    .ifNoneMatch(ifNoneMatch)
                    .multipartUpload(whole -> whole.parts(sent)));
        } catch (RuntimeException failure) {
            // When the answer to a completion is lost, the next try finds no such upload.
            if (failure instanceof S3Exception answer && answer.statusCode() == NOT_FOUND && wasMadeBy(token, target)) {
                return;
            }
            abandon(target, upload, failure);
            throw failure;
        }
    }

    /** Drops an upload's parts, unless it has ended. */
    void abort(Location.S3 target, String upload) {
        try {
            client.abortMultipartUpload(
                    request -> request.bucket(target.bucket()).key(target.key()).uploadId(upload));
        } catch (S3Exception e) {
            if (e.statusCode() != NOT_FOUND) {
                throw e;
            }
        }
    }

    private boolean wasMadeBy(String token, Location.S3 target) {
        return token.equals(
                client.headObject(request -> request.bucket(target.bucket()).key(target.key()))
                        .metadata()
                        .get(MADE_BY));
    }

    /** S3 charges for the parts of an unfinished upload, so even a cancelled thread must drop them. */
    private void abandon(Location.S3 target, String upload, RuntimeException failure) {
        boolean interrupted = Thread.interrupted();
        try {
            abort(target, upload);
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static void limitSending(AwsRequestOverrideConfiguration.Builder request) {
        request.apiCallAttemptTimeout(LONGEST_SEND);
    }

    private static List<ByteRange> parts(ByteRange extent, DataSize size) {
        return extent.pieces(new DataSize(Math.max(size.bytes(), Math.ceilDiv(extent.length(), MAX_PARTS))));
    }

    private static RequestBody body(ByteSource source, ByteRange range, Location target) {
        ByteSource part = source.slice(range.start(), range.length());
        return RequestBody.fromContentProvider(
                () -> {
                    try {
                        return part.openBufferedStream();
                    } catch (IOException e) {
                        throw IoFailures.of(target, e);
                    }
                },
                range.length(),
                "application/octet-stream");
    }

    private interface PartSender {
        /** Sends one part and returns its entity tag. */
        String send(String upload, int number, ByteRange range);
    }
}
