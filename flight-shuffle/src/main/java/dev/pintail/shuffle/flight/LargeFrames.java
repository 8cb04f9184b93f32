package dev.pintail.shuffle.flight;

import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.util.concurrent.DefaultThreadFactory;

/**
 * Asks a peer for large HTTP/2 frames. At the default of 16 KiB, handling the frames costs more than moving their bytes, and
 * gRPC has no option for the size.
 */
final class LargeFrames extends ChannelInboundHandlerAdapter {
    static final int FRAME_BYTES = 1 << 20;

    /** gRPC lends its own threads only to channels that it makes itself. Like those, these serve the whole process. */
    private static final EventLoopGroup THREADS = new NioEventLoopGroup(new DefaultThreadFactory("flight-fetch", true));

    private LargeFrames() {}

    /** Makes each of the builder's connections ask, as soon as it speaks HTTP/2. */
    static NettyChannelBuilder askedBy(NettyChannelBuilder builder) {
        return builder.eventLoopGroup(THREADS).channelFactory(() -> {
            Channel channel = new NioSocketChannel();
            channel.pipeline().addLast(new LargeFrames());
            return channel;
        });
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        // gRPC adds its handler only once any TLS handshake is over.
        ChannelHandlerContext http2 = context.pipeline().context(Http2ConnectionHandler.class);
        if (http2 != null) {
            Http2ConnectionHandler handler = (Http2ConnectionHandler) http2.handler();
            // A frame spans several reads, which would otherwise be copied together.
            handler.setCumulator(ByteToMessageDecoder.COMPOSITE_CUMULATOR);
            // The handler flushes this when the event reaches it.
            var _ = handler.encoder()
                    .writeSettings(http2, new Http2Settings().maxFrameSize(FRAME_BYTES), http2.newPromise());
            context.pipeline().remove(this);
        }
        context.fireChannelReadComplete();
    }
}
