import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.blobstore.ForwardingBlobStore;
import org.gaul.s3proxy.nio2blob.FilesystemNio2BlobStore;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;

/**
 * S3Proxy on loopback, reading one folder in place as every bucket. It takes the folder, the milliseconds to add to each
 * request and the word for both keys, and prints its port. For each line of its input it prints the requests and the bytes
 * asked for so far, and it exits when its input ends.
 */
public final class S3Server extends ForwardingBlobStore {
    /** S3Proxy has no tag for a file that it did not write. These files never change, so one tag serves for all. */
    private static final String TAG = "\"0123456789abcdef0123456789abcdef-1\"";

    private static final int THREADS = 1000;

    private final String folder;
    private final Duration delay;
    private final AtomicLong requests = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();

    private S3Server(Path folder, Duration delay) {
        super(new FilesystemNio2BlobStore(folder.getParent().toString()));
        this.folder = folder.getFileName().toString();
        this.delay = delay;
    }

    public static void main(String[] arguments) throws Exception {
        S3Server store = new S3Server(Path.of(arguments[0]), Duration.ofMillis(Long.parseLong(arguments[1])));
        S3Proxy server = S3Proxy.builder()
                .blobStore(store)
                .endpoint(URI.create("http://127.0.0.1:0"))
                .awsAuthentication(AuthenticationType.AWS_V4, arguments[2], arguments[2])
                .ignoreUnknownHeaders(true)
                .jettyMaxThreads(THREADS)
                .build();
        server.start();
        System.out.println(server.getPort());
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(_ -> System.out.println(store.requests + " " + store.bytes));
        server.stop();
    }

    @Override
    public ListObjectsV2Response list(ListObjectsV2Request request) {
        arrive();
        ListObjectsV2Response page = super.list(request.copy(copy -> copy.bucket(folder)));
        return page.copy(copy -> copy.contents(page.contents().stream()
                .map(object -> object.copy(tagged -> tagged.eTag(TAG)))
                .toList()));
    }

    @Override
    public HeadObjectResponse blobMetadata(HeadObjectRequest request) {
        arrive();
        HeadObjectResponse head = super.blobMetadata(request.copy(copy -> copy.bucket(folder)));
        return head == null ? null : head.copy(copy -> copy.eTag(TAG));
    }

    @Override
    public ResponseInputStream<GetObjectResponse> getBlob(GetObjectRequest request) {
        arrive();
        ResponseInputStream<GetObjectResponse> body = super.getBlob(request.copy(copy -> copy.bucket(folder)));
        if (body == null) {
            return null;
        }
        bytes.addAndGet(body.response().contentLength());
        return new ResponseInputStream<>(body.response().copy(copy -> copy.eTag(TAG)), body, Duration.ZERO);
    }

    private void arrive() {
        requests.incrementAndGet();
        try {
            Thread.sleep(delay);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
