package dev.pintail.storage;

import dev.pintail.protocol.type.DataSize;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Bytes of one version of an object. A body that breaks off, stalls or ends early is asked for again from where it
 * stopped. Another thread may close the stream, which ends a read that is waiting.
 */
final class S3Download extends InputStream {
    /** Reading this much takes less time than connecting again. */
    private static final DataSize WORTH_DRAINING = new DataSize(64 << 10);
    /** The answers that say that the object has gone, has another version, or has become too short. */
    private static final Set<Integer> CHANGED = Set.of(404, 412, 416);

    private final S3Client client;
    private final StoredFile file;
    private final long end;
    private final AtomicLong position;
    private volatile ResponseInputStream<GetObjectResponse> body;
    private volatile boolean closed;

    private S3Download(S3Client client, StoredFile file, ByteRange range, ResponseInputStream<GetObjectResponse> body) {
        this.client = client;
        this.file = file;
        this.position = new AtomicLong(range.start());
        this.end = range.end();
        this.body = body;
    }

    /** All of whichever version is there now. */
    static S3Download of(S3Client client, Location.S3 object) {
        ResponseInputStream<GetObjectResponse> body =
                client.getObject(request -> request.bucket(object.bucket()).key(object.key()));
        StoredFile file =
                EntityTags.file(object, body.response().eTag(), body.response().contentLength());
        return new S3Download(client, file, file.extent(), body);
    }

    static S3Download of(S3Client client, StoredFile file, ByteRange range) {
        return new S3Download(client, file, range, request(client, file, range));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (unread() == 0) {
            return -1;
        }
        try {
            return readOnce(target, offset, length);
        } catch (IOException broken) {
            return resume(broken, target, offset, length);
        }
    }

    /** Closing early drops the connection, where the client would download the rest to reuse it. */
    @Override
    public void close() {
        closed = true;
        if (unread() > WORTH_DRAINING.bytes()) {
            body.abort();
            return;
        }
        try {
            body.close();
        } catch (IOException inWhatNobodyWanted) {
            body.abort();
        }
    }

    private int readOnce(byte[] target, int offset, int length) throws IOException {
        int count = body.read(target, offset, (int) Math.min(length, unread()));
        if (count < 0) {
            throw new EOFException("The answer ended early");
        }
        position.addAndGet(count);
        return count;
    }

    private int resume(IOException first, byte[] target, int offset, int length) throws IOException {
        IOException last = first;
        Backoff backoff = S3Retries.backoff();
        for (int attempt = 1; attempt < S3Retries.attempts() && !closed; attempt++) {
            body.abort();
            backoff.pause();
            try {
                body = request(client, file, new ByteRange(position.get(), end));
                if (!closed) {
                    return readOnce(target, offset, length);
                }
            } catch (IOException again) {
                last = again;
            } catch (SdkException refused) {
                throw S3Failures.of(file.location(), refused);
            }
        }
        body.abort();
        // Never an EOFException, which readers take for a file that is cut short.
        throw new IOException("the download kept breaking off: " + last.getMessage(), last);
    }

    private long unread() {
        return end - position.get();
    }

    private static ResponseInputStream<GetObjectResponse> request(S3Client client, StoredFile file, ByteRange range) {
        Location.S3 object = (Location.S3) file.location();
        try {
            return client.getObject(request -> request.bucket(object.bucket())
                    .key(object.key())
                    .ifMatch(EntityTags.of(file))
                    .range(S3Transfers.header(range)));
        } catch (S3Exception e) {
            throw CHANGED.contains(e.statusCode()) ? file.changed() : e;
        }
    }
}
