package dev.pintail.storage;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.services.s3.S3Client;

/** One S3Proxy on loopback for all of a JVM's tests, to which the AWS system properties point. */
public final class S3Server {
    private static final String BUCKET = "tests";
    private static final AtomicInteger FOLDERS = new AtomicInteger();

    static {
        try {
            start();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("S3Proxy did not start", e);
        }
    }

    private S3Server() {}

    /** A prefix that nothing else uses. */
    public static Location newFolder() {
        return new Location.S3(BUCKET, "folder" + FOLDERS.incrementAndGet());
    }

    /** Where the server listens. */
    public static URI url() {
        return URI.create(System.getProperty("aws.endpointUrlS3"));
    }

    /** Storage that reaches the server by way of a proxy, and bears stalls of this length. */
    public static Storage storageThrough(FaultyS3 proxy, Duration longestStall) {
        return new Storage(
                () -> S3Clients.builder(longestStall)
                        .endpointOverride(proxy.url())
                        .build(),
                UnaryOperator.identity());
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static void start() throws IOException, InterruptedException {
        int port = freePort();
        // Several test JVMs may each start one.
        String files = "target/s3proxy-" + port;
        Path settings = Files.writeString(Path.of(files + ".conf"), """
                s3proxy.endpoint=http://127.0.0.1:%s
                s3proxy.authorization=aws-v4
                s3proxy.identity=test-access-key
                s3proxy.credential=test-secret-key
                jclouds.provider=transient-nio2
                jclouds.identity=unused
                jclouds.credential=unused
                """.formatted(port));
        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-jar",
                        "target/dependency/s3proxy.jar",
                        "--properties",
                        settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(new File(files + ".log"))
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
        // A host name, unlike an address, is reached only with path-style requests.
        System.setProperty("aws.endpointUrlS3", "http://localhost:" + port);
        System.setProperty("aws.region", "us-east-1");
        System.setProperty("aws.accessKeyId", "test-access-key");
        System.setProperty("aws.secretAccessKey", "test-secret-key");
        while (!listens(port)) {
            if (server.waitFor(Duration.ofMillis(50))) {
                throw new IOException("See " + files + ".log");
            }
        }
        try (S3Client client = S3Clients.create()) {
            client.createBucket(request -> request.bucket(BUCKET));
        }
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
