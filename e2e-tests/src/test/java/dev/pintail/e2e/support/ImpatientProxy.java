package dev.pintail.e2e.support;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.net.ServerSocketFactory;

/** A TCP proxy on loopback that cuts connections as an ingress does: when they are idle, or a response grows old. */
public final class ImpatientProxy implements AutoCloseable {
    private static final Duration INSPECTION_INTERVAL = Duration.ofMillis(20);

    private final ServerSocket listener;
    private final URI service;
    private final Limits limits;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicInteger cuts = new AtomicInteger();

    /** Takes the factory of the socket that clients connect to, which may speak TLS. */
    public ImpatientProxy(ServerSocketFactory sockets, URI service, Limits limits) throws IOException {
        this.listener = sockets.createServerSocket(0, 0, InetAddress.getLoopbackAddress());
        this.service = service;
        this.limits = limits;
        Thread.startVirtualThread(this::accept);
    }

    public URI url(String scheme) {
        return URI.create(scheme + "://localhost:" + listener.getLocalPort());
    }

    /** How many event streams and results it has broken off. */
    public int cuts() {
        return cuts.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        links.forEach(Link::close);
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Link link = new Link(client, new Socket(service.getHost(), service.getPort()));
                links.add(link);
                Thread.startVirtualThread(link::run);
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    /**
     * When a stream is cut.
     *
     * @param idle the longest that no byte may pass
     * @param age the longest that may pass after its request
     */
    public record Limits(Duration idle, Duration age) {}

    /** Only streams are cut, since on a busy machine a plain request can take longer than a test's short limits. */
    private final class Link {
        private static final Pattern STREAM = Pattern.compile("GET \\S+/(events|result)\\b");

        private final Socket client;
        private final Socket server;
        private volatile boolean streaming;
        private volatile boolean answered;
        private volatile Instant requested = Instant.now();
        private volatile Instant active = Instant.now();

        Link(Socket client, Socket server) {
            this.client = client;
            this.server = server;
        }

        void run() {
            Thread.startVirtualThread(() -> copy(client, server, this::request));
            Thread.startVirtualThread(() -> copy(server, client, _ -> answered = true));
            while (!server.isClosed()) {
                Uninterruptibles.sleepUninterruptibly(INSPECTION_INTERVAL);
                Instant now = Instant.now();
                if (streaming
                        && answered
                        && (now.isAfter(active.plus(limits.idle())) || now.isAfter(requested.plus(limits.age())))) {
                    cuts.incrementAndGet();
                    close();
                }
            }
        }

        private void request(ByteBuffer bytes) {
            answered = false;
            requested = Instant.now();
            streaming =
                    STREAM.matcher(StandardCharsets.ISO_8859_1.decode(bytes)).lookingAt();
        }

        private void copy(Socket from, Socket to, Consumer<ByteBuffer> observer) {
            byte[] buffer = new byte[16 << 10];
            try {
                for (int read; (read = from.getInputStream().read(buffer)) >= 0; ) {
                    active = Instant.now();
                    observer.accept(ByteBuffer.wrap(buffer, 0, read));
                    to.getOutputStream().write(buffer, 0, read);
                }
            } catch (IOException cut) {
                // Either way the link ends.
            }
            close();
        }

        void close() {
            links.remove(this);
            try (client;
                    server) {
                streaming = false;
            } catch (IOException alreadyBroken) {
                // Nothing is left to do.
            }
        }
    }
}
