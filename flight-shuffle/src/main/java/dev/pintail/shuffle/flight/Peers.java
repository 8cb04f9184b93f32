package dev.pintail.shuffle.flight;

import com.google.protobuf.ByteString;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.shuffle.format.BatchSource;
import dev.pintail.shuffle.store.Selection;
import dev.pintail.storage.ActivityLog;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelOption;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.apache.arrow.flight.LocationSchemes;
import org.apache.arrow.flight.impl.Flight;
import org.apache.arrow.flight.impl.FlightServiceGrpc;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Fetches from other executors, over one connection to each. Any thread may use it. */
public final class Peers implements AutoCloseable {
    private static final int WINDOW_BYTES = 2 << 20;

    /** Netty's own limit on one read from a socket is 64 KiB, which takes many calls for each batch. */
    private static final int READ_BYTES = 512 << 10;

    /** A pod that has gone sends no reset, so only a time limit tells. */
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    /** A peer is pinged after this much silence, the least that gRPC allows, and has as long again to answer. */
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final Secret secret;
    private final Optional<SslContext> tls;
    private final MethodDescriptor<Flight.Ticket, Optional<ArrowRecordBatch>> doGet;
    private final Map<String, ManagedChannel> channels = new ConcurrentHashMap<>();

    /** With a key, every peer must show its certificate, whatever scheme the peer's address has. */
    public Peers(Secret secret, Optional<SharedKey> key, BufferAllocator allocator) {
        this.secret = secret;
        this.tls = key.map(SharedKey::clientContext);
        MethodDescriptor<Flight.Ticket, Flight.FlightData> standard = FlightServiceGrpc.getDoGetMethod();
        this.doGet = standard.toBuilder(standard.getRequestMarshaller(), new FlightDataParser(allocator))
                .build();
    }

    /** Whether an address is an executor's. */
    public static boolean isPeer(String address) {
        return address.startsWith(LocationSchemes.GRPC_INSECURE + ":")
                || address.startsWith(LocationSchemes.GRPC_TLS + ":");
    }

    /** Starts to fetch, without waiting. The size of each batch is reported as it arrives. */
    public BatchSource fetch(String address, Selection selection, LongConsumer fetchedBytes, ActivityLog log) {
        ManagedChannel channel = channels.computeIfAbsent(address, this::connect);
        Fetch fetch = new Fetch(
                channel.newCall(doGet, CallOptions.DEFAULT),
                address,
                fetchedBytes,
                log,
                () -> forget(address, channel));
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of(Secret.HEADER, Metadata.ASCII_STRING_MARSHALLER), secret.headerValue());
        fetch.start(
                Flight.Ticket.newBuilder()
                        .setTicket(ByteString.copyFromUtf8(Json.write(selection)))
                        .build(),
                headers);
        return fetch;
    }

    @Override
    public void close() {
        channels.values().forEach(ManagedChannel::shutdownNow);
    }

    /** A failed channel would redial for ever, and refuse calls in between even if a new executor took the address. */
    private void forget(String address, ManagedChannel channel) {
        channels.remove(address, channel);
        channel.shutdown();
    }

    private ManagedChannel connect(String address) {
        URI uri = URI.create(address);
        NettyChannelBuilder channel = LargeFrames.askedBy(
                NettyChannelBuilder.forAddress(new InetSocketAddress(uri.getHost(), uri.getPort())));
        tls.ifPresentOrElse(
                context -> channel.sslContext(context).overrideAuthority(ExecutorEnvironment.PEER_NAME),
                channel::usePlaintext);
        return channel.directExecutor()
                .disableRetry()
                .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) CONNECT_TIMEOUT.toMillis())
                .keepAliveTime(SILENCE.toMillis(), TimeUnit.MILLISECONDS)
                .keepAliveTimeout(SILENCE.toMillis(), TimeUnit.MILLISECONDS)
                // A call that waits for a frozen peer's greeting does not yet count as one.
                .keepAliveWithoutCalls(true)
                .withOption(
                        ChannelOption.RCVBUF_ALLOCATOR, new AdaptiveRecvByteBufAllocator(1 << 10, 1 << 16, READ_BYTES))
                .flowControlWindow(WINDOW_BYTES)
                .maxInboundMessageSize(Integer.MAX_VALUE)
                .build();
    }
}
