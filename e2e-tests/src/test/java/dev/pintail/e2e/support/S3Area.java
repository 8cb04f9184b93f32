package dev.pintail.e2e.support;

import dev.pintail.storage.Location;
import dev.pintail.storage.S3Server;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

/** A prefix on the S3Proxy that the tests start. */
public record S3Area(String bucket, String prefix) implements Area {
    /** Starting the server sets the system properties that point an AWS client at it. */
    private static final Location.S3 ROOT = (Location.S3) S3Server.newFolder();

    private static final S3Client CLIENT = S3Client.builder()
            .forcePathStyle(true)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .build();

    static S3Area create() {
        return new S3Area(ROOT.bucket(), ROOT.key() + "/" + UUID.randomUUID() + "/");
    }

    /** The standard variables that let a process use the server. */
    public static Map<String, String> environment() {
        return Map.of(
                "AWS_ENDPOINT_URL", System.getProperty("aws.endpointUrlS3"),
                "AWS_REGION", System.getProperty("aws.region"),
                "AWS_ACCESS_KEY_ID", System.getProperty("aws.accessKeyId"),
                "AWS_SECRET_ACCESS_KEY", System.getProperty("aws.secretAccessKey"));
    }

    @Override
    public String path(String name) {
        return "s3://" + bucket + "/" + prefix + name;
    }

    @Override
    public void put(String name, Path content) {
        CLIENT.putObject(request -> request.bucket(bucket).key(prefix + name), content);
    }

    public String text(String name) {
        return CLIENT.getObjectAsBytes(request -> request.bucket(bucket).key(prefix + name))
                .asUtf8String();
    }

    /** The keys of the multipart uploads that have been neither completed nor aborted. */
    public List<String> uploads() {
        return CLIENT.listMultipartUploads(request -> request.bucket(bucket)).uploads().stream()
                .map(MultipartUpload::key)
                .filter(key -> key.startsWith(prefix))
                .toList();
    }

    @Override
    public List<String> files() {
        return CLIENT.listObjectsV2Paginator(request -> request.bucket(bucket).prefix(prefix)).contents().stream()
                .map(object -> object.key().substring(prefix.length()))
                .filter(name -> !name.isEmpty() && !name.endsWith("/"))
                .sorted()
                .toList();
    }
}
