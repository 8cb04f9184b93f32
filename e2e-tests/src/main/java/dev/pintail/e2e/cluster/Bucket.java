package dev.pintail.e2e.cluster;

import java.util.Comparator;
import java.util.List;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A new bucket, which closing removes. */
public final class Bucket implements AutoCloseable {
    private final S3Client client;
    private final String name;

    Bucket(Site.S3 s3, String name) {
        this.name = name;
        this.client = S3Client.builder()
                .endpointOverride(s3.endpoint())
                .region(Region.of(s3.region()))
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(s3.accessKey(), s3.secretKey())))
                .forcePathStyle(true)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .build();
        client.createBucket(request -> request.bucket(name));
    }

    public String url(String key) {
        return "s3://" + name + "/" + key;
    }

    public void write(String key, String text) {
        client.putObject(request -> request.bucket(name).key(key), RequestBody.fromString(text));
    }

    public String read(String key) {
        return client.getObjectAsBytes(request -> request.bucket(name).key(key)).asUtf8String();
    }

    /** The keys of the files under a prefix. */
    public List<String> files(String prefix) {
        return keys(prefix).stream().filter(key -> !key.endsWith("/")).toList();
    }

    @Override
    public void close() {
        try (client) {
            // A server that keeps objects in folders removes a folder only after what it holds.
            keys("").stream()
                    .sorted(Comparator.reverseOrder())
                    .forEach(key ->
                            client.deleteObject(request -> request.bucket(name).key(key)));
            client.deleteBucket(request -> request.bucket(name));
        }
    }

    private List<String> keys(String prefix) {
        return client.listObjectsV2Paginator(request -> request.bucket(name).prefix(prefix)).contents().stream()
                .map(S3Object::key)
                .toList();
    }
}
