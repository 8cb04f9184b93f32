package dev.pintail.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Bytes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An HTTP proxy on loopback that makes an S3 server misbehave. A client takes its {@link #url} for the endpoint. It
 * carries one request on each connection, and holds bodies in memory.
 */
public final class FaultyS3 implements AutoCloseable {
    private static final byte[] END_OF_HEAD = "\r\n\r\n".getBytes(ISO_8859_1);
    private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: *(\\d+)");
    private static final Pattern EXPECT = Pattern.compile("(?i)expect: *100-continue\r\n");

    private final ServerSocket listener = new ServerSocket(0, 1024, InetAddress.getLoopbackAddress());
    private final URI server;
    private final Duration stall;
    private final Multiset<Fault> injected = ConcurrentHashMultiset.create();
    private volatile Policy policy = Policy.NONE;

    /**
     * Starts with no faults.
     *
     * @param stall how long a stalled request stays silent before it is reset, unless the client hangs up first
     */
    public FaultyS3(URI server, Duration stall) throws IOException {
        this.server = server;
        this.stall = stall;
        Thread.startVirtualThread(this::accept);
    }

    public URI url() {
        return URI.create("http://localhost:" + listener.getLocalPort());
    }

    /** Applies to the requests that arrive from now on. */
    public void follow(Policy policy) {
        this.policy = policy;
    }

    /** The faults so far. */
    public Multiset<Fault> injected() {
        return ImmutableMultiset.copyOf(injected);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Thread.startVirtualThread(() -> serve(client));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket client) {
        try (client) {
            InputStream from = new BufferedInputStream(client.getInputStream());
            String head = readHead(from);
            if (EXPECT.matcher(head).find()) {
                client.getOutputStream().write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
            }
            Matcher length = LENGTH.matcher(head);
            byte[] body = from.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
            Optional<Fault> fault = policy.choose(head.substring(0, head.indexOf(" HTTP/")));
            fault.ifPresent(injected::add);
            if (fault.isEmpty()) {
                client.getOutputStream().write(forward(head, body));
            } else {
                inject(fault.get(), client, head, body);
            }
        } catch (IOException hungUp) {
            // The client has given up, or a stall has run its course.
        }
    }

    private void inject(Fault fault, Socket client, String head, byte[] body) throws IOException {
        byte[] answer = fault.takesEffect ? forward(head, body) : new byte[0];
        client.getOutputStream()
                .write(
                        switch (fault) {
                            case SLOW_DOWN -> error(head, 503, "SlowDown");
                            case ERROR_BEFORE, ERROR_AFTER -> error(head, 500, "InternalError");
                            case SHORT_BODY, STALL_IN_BODY ->
                                Arrays.copyOf(answer, (bodyStart(answer) + answer.length) / 2);
                            case NO_BODY -> Arrays.copyOf(answer, bodyStart(answer));
                            case RESET_BEFORE, RESET_AFTER, STALL_BEFORE -> new byte[0];
                        });
        if (Set.of(Fault.RESET_BEFORE, Fault.RESET_AFTER, Fault.STALL_BEFORE).contains(fault)) {
            client.setSoLinger(true, 0);
        }
        if (fault == Fault.STALL_BEFORE || fault == Fault.STALL_IN_BODY) {
            client.setSoTimeout(Math.toIntExact(stall.toMillis()));
            var _ = client.getInputStream().read();
        }
    }

    /** The host header stays as it is, since it is signed. */
    private byte[] forward(String head, byte[] body) throws IOException {
        String closing = EXPECT.matcher(head)
                .replaceAll("")
                .replaceAll("(?im)^connection:.*\r\n", "")
                .replaceFirst("\r\n", "\r\nConnection: close\r\n");
        try (Socket upstream = new Socket(server.getHost(), server.getPort())) {
            upstream.getOutputStream().write(Bytes.concat(closing.getBytes(ISO_8859_1), body));
            return upstream.getInputStream().readAllBytes();
        }
    }

    private static String readHead(InputStream from) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - END_OF_HEAD.length) < 0) {
            int next = from.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }

    private static int bodyStart(byte[] answer) {
        return Bytes.indexOf(answer, END_OF_HEAD) + END_OF_HEAD.length;
    }

    private static byte[] error(String head, int status, String code) {
        String body = "<Error><Code>" + code + "</Code></Error>";
        return "HTTP/1.1 %s %s\r\nConnection: close\r\nContent-Length: %s\r\n\r\n%s"
                .formatted(status, code, body.length(), head.startsWith("HEAD") ? "" : body)
                .getBytes(ISO_8859_1);
    }

    /** What goes wrong with a request: before the server has seen it, or after it has taken effect. */
    public enum Fault {
        SLOW_DOWN(false),
        ERROR_BEFORE(false),
        RESET_BEFORE(false),
        STALL_BEFORE(false),
        ERROR_AFTER(true),
        RESET_AFTER(true),
        SHORT_BODY(true),
        NO_BODY(true),
        STALL_IN_BODY(true);

        private final boolean takesEffect;

        Fault(boolean takesEffect) {
            this.takesEffect = takesEffect;
        }
    }

    /** Chooses the requests that fail. It is asked from many threads, and may block to hold a request back. */
    @FunctionalInterface
    public interface Policy {
        Policy NONE = _ -> Optional.empty();

        /** Takes the method and target, as in {@code PUT /bucket/key?partNumber=1}. */
        Optional<Fault> choose(String request);

        /** Fails this share of all requests, with every kind of fault equally often. */
        static Policy seeded(long seed, double share) {
            Random random = new Random(seed);
            Fault[] faults = Fault.values();
            return _ ->
                    random.nextDouble() < share ? Optional.of(faults[random.nextInt(faults.length)]) : Optional.empty();
        }

        /** Fails the first few requests in which the regular expression is found. */
        static Policy first(int count, String pattern, Fault fault) {
            Predicate<String> matches = Pattern.compile(pattern).asPredicate();
            AtomicInteger seen = new AtomicInteger();
            return request -> Optional.of(fault).filter(_ -> matches.test(request) && seen.incrementAndGet() <= count);
        }
    }
}
