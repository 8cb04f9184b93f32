package dev.pintail.e2e.failover;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A TCP proxy on loopback. While it is unplugged it swallows every byte and hangs up on nobody, as a lost network does. */
final class Cable implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final URI server;
    private volatile boolean unplugged;

    Cable(URI server) throws IOException {
        this.server = server;
        Thread.startVirtualThread(this::accept);
    }

    /** The server's URL, by way of this. */
    String url() {
        return server.toString().replace(server.getRawAuthority(), "127.0.0.1:" + listener.getLocalPort());
    }

    void unplug() {
        unplugged = true;
    }

    /** The connections that lost bytes are of no more use. */
    void plugIn() {
        sockets.forEach(this::drop);
        unplugged = false;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        sockets.forEach(this::drop);
    }

    private void accept() {
        try {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(server.getHost(), server.getPort());
                Collections.addAll(sockets, near, far);
                Thread.startVirtualThread(() -> copy(near, far));
                Thread.startVirtualThread(() -> copy(far, near));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void copy(Socket from, Socket to) {
        byte[] buffer = new byte[16 << 10];
        try {
            to.setTcpNoDelay(true);
            for (int read; (read = from.getInputStream().read(buffer)) >= 0; ) {
                if (!unplugged) {
                    to.getOutputStream().write(buffer, 0, read);
                }
            }
        } catch (IOException dropped) {
            // Either way the connection ends.
        }
        if (!unplugged) {
            drop(to);
        }
    }

    private void drop(Socket socket) {
        try (socket) {
            sockets.remove(socket);
        } catch (IOException alreadyBroken) {
            // Nothing is left to do.
        }
    }
}
