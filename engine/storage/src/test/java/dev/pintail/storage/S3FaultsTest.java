package dev.pintail.storage;

import static dev.pintail.storage.Place.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.storage.FaultyS3.Fault;
import dev.pintail.storage.FaultyS3.Policy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

@Timeout(120)
class S3FaultsTest {
    private final Location folder = S3Server.newFolder();
    private final Location file = folder.child("file");
    private final byte[] content = random(200_000);

    @AutoClose
    private final FaultyS3 proxy = new FaultyS3(S3Server.url(), Duration.ofMillis(20));

    @AutoClose
    private final Storage storage = S3Server.storageThrough(proxy, Duration.ofSeconds(30));

    S3FaultsTest() throws IOException {}

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void everyRequestBearsEveryFault(Fault fault) throws IOException {
        AtomicInteger requests = new AtomicInteger();
        proxy.follow(_ -> Optional.of(fault).filter(_ -> requests.incrementAndGet() % 2 == 1));

        storage.create(file, content);
        StoredFile stored = storage.find(file).orElseThrow();
        assertThat(storage.list(folder).files()).containsExactly(stored);
        assertThat(storage.read(stored, new ByteRange(7, 190_000))).isEqualTo(Arrays.copyOfRange(content, 7, 190_000));
        storage.publish(stored, folder.child("copy"));
        storage.delete(stored);
        try (InputStream copy = storage.open(folder.child("copy"))) {
            assertThat(copy.readAllBytes()).isEqualTo(content);
        }
        storage.deleteFolder(folder);

        proxy.follow(Policy.NONE);
        assertThat(storage.exists(folder)).isFalse();
        assertThat(proxy.injected().count(fault)).isGreaterThanOrEqualTo(6);
    }

    @Test
    void aBodyThatStallsIsAskedForAgain() throws IOException {
        storage.write(file, content);
        try (FaultyS3 frozen = new FaultyS3(S3Server.url(), Duration.ofDays(1));
                Storage impatient = S3Server.storageThrough(frozen, Duration.ofMillis(300))) {
            frozen.follow(Policy.first(1, "GET", Fault.STALL_IN_BODY));

            assertThat(impatient.readIfPresent(file).orElseThrow()).isEqualTo(content);
        }
    }

    @Test
    void aBodyIsNeverFinishedFromAnotherVersion() {
        storage.write(file, content);
        proxy.follow(Policy.first(1, "GET", Fault.SHORT_BODY));

        assertFails(ErrorCode.INPUT_CHANGED, "file", () -> {
            try (InputStream bytes = storage.open(file)) {
                storage.write(file, new byte[content.length]);
                bytes.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    @Test
    void aBodyThatNeverEndsIsStoragesFaultAndNotTheFiles() {
        storage.write(file, new byte[2]);
        StoredFile stored = storage.find(file).orElseThrow();
        proxy.follow(_ -> Optional.of(Fault.SHORT_BODY));
        System.setProperty("aws.maxAttempts", "3");
        try {
            assertFails(ErrorCode.STORAGE_UNAVAILABLE, "breaking off", () -> storage.read(stored, stored.extent()));
        } finally {
            System.clearProperty("aws.maxAttempts");
        }
    }

    @Tag("slow")
    @Test
    void aCompletionWhoseAnswerWasLostIsUnderstood() {
        proxy.follow(Policy.first(1, "POST .*uploadId=", Fault.RESET_AFTER));

        storage.write(file, random(17 << 20));

        assertThat(proxy.injected()).containsExactly(Fault.RESET_AFTER);
        assertThat(storage.find(file).orElseThrow().size().bytes()).isEqualTo(17 << 20);
    }

    @Test
    void abandonedUploadsGoWithTheirFolderOrWhenChosen() {
        Location.S3 root = (Location.S3) folder;
        try (S3Client client = S3Clients.create()) {
            for (String name : List.of("dead/a/1", "dead2/2", "3")) {
                client.createMultipartUpload(
                        request -> request.bucket(root.bucket()).key(root.prefix() + name));
            }

            storage.deleteFolder(folder.child("dead"));
            storage.dropUnfinished(folder, write -> write.name().equals("3"));

            assertThat(client.listMultipartUploads(
                                    request -> request.bucket(root.bucket()).prefix(root.prefix()))
                            .uploads())
                    .extracting(MultipartUpload::key)
                    .containsExactly(root.prefix() + "dead2/2");
        }
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }
}
