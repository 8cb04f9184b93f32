package dev.pintail.storage;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Objects on S3. An object's version is its entity tag. */
final class S3Store implements Store {
    private static final int NOT_FOUND = 404;
    private static final int CONFLICT = 409;
    private static final int PRECONDITION_FAILED = 412;
    private static final int BAD_RANGE = 416;
    private static final String ANY_VERSION = "*";

    private final S3Client client;
    private final S3Transfers transfers;

    S3Store(S3Client client) {
        this.client = client;
        this.transfers = new S3Transfers(client);
    }

    @Override
    public Optional<StoredFile> find(Location file) {
        Location.S3 object = s3(file);
        if (object.key().isEmpty()) {
            return Optional.empty();
        }
        try {
            HeadObjectResponse head =
                    client.headObject(request -> request.bucket(object.bucket()).key(object.key()));
            return Optional.of(stored(file, head.eTag(), head.contentLength()));
        } catch (S3Exception e) {
            if (e.statusCode() == NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public Listing list(Location folder) {
        Location.S3 parent = s3(folder);
        List<StoredFile> files = new ArrayList<>();
        List<Location> folders = new ArrayList<>();
        for (ListObjectsV2Response page : client.listObjectsV2Paginator(request ->
                request.bucket(parent.bucket()).prefix(parent.prefix()).delimiter("/"))) {
            for (S3Object object : page.contents()) {
                // Some tools mark a folder with an empty object whose key ends in a slash.
                if (!object.key().endsWith("/")) {
                    files.add(stored(new Location.S3(parent.bucket(), object.key()), object.eTag(), object.size()));
                }
            }
            page.commonPrefixes().stream()
                    .map(common -> common.prefix().substring(0, common.prefix().length() - 1))
                    .forEach(key -> folders.add(new Location.S3(parent.bucket(), key)));
        }
        return new Listing(files, folders);
    }

    @Override
    public boolean exists(Location folder) {
        return !list(folder).isEmpty();
    }

    @Override
    public void createFolder(Location folder) {
        // A prefix is there as soon as an object has it.
    }

    @Override
    public InputStream open(Location file) {
        return new S3Download(
                client.getObject(request -> request.bucket(s3(file).bucket()).key(s3(file).key())));
    }

    @Override
    public InputStream open(StoredFile file, ByteRange range) {
        Location.S3 object = s3(file.location());
        try {
            return client.getObject(request -> request.bucket(object.bucket())
                    .key(object.key())
                    .ifMatch('"' + file.version() + '"')
                    .range(S3Transfers.header(range)));
        } catch (S3Exception e) {
            throw Set.of(NOT_FOUND, PRECONDITION_FAILED, BAD_RANGE).contains(e.statusCode()) ? file.changed() : e;
        }
    }

    @Override
    public void upload(Path source, Location target) throws IOException {
        transfers.upload(MoreFiles.asByteSource(source), s3(target), null);
        Files.delete(source);
    }

    @Override
    public void uploadIfAbsent(Path source, Location target) throws IOException {
        try {
            transfers.upload(MoreFiles.asByteSource(source), s3(target), ANY_VERSION);
        } catch (S3Exception e) {
            if (!isTaken(e)) {
                throw e;
            }
        }
    }

    @Override
    public void write(Location file, ByteSource content) throws IOException {
        transfers.upload(content, s3(file), null);
    }

    @Override
    public boolean create(Location file, byte[] content) {
        try {
            client.putObject(
                    request -> request.bucket(s3(file).bucket())
                            .key(s3(file).key())
                            .ifNoneMatch(ANY_VERSION),
                    RequestBody.fromBytes(content));
            return true;
        } catch (S3Exception e) {
            if (isTaken(e)) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void publish(StoredFile source, Location target) {
        transfers.copy(s3(source.location()), source.extent(), s3(target));
    }

    @Override
    public void delete(Location file) {
        client.deleteObject(request -> request.bucket(s3(file).bucket()).key(s3(file).key()));
    }

    @Override
    public void deleteFolder(Location folder) {
        String bucket = s3(folder).bucket();
        List<Location> objects = client
                .listObjectsV2Paginator(
                        request -> request.bucket(bucket).prefix(s3(folder).prefix()))
                .contents()
                .stream()
                .<Location>map(object -> new Location.S3(bucket, object.key()))
                .toList();
        Parallel.forEach(objects, this::delete);
    }

    void close() {
        client.close();
    }

    private static boolean isTaken(S3Exception e) {
        return e.statusCode() == PRECONDITION_FAILED || e.statusCode() == CONFLICT;
    }

    private static StoredFile stored(Location file, @Nullable String entityTag, long size) {
        return new StoredFile(file, Objects.toString(entityTag, "").replace("\"", ""), new DataSize(size));
    }

    private static Location.S3 s3(Location location) {
        return (Location.S3) location;
    }
}
