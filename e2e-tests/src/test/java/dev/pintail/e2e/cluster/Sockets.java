package dev.pintail.e2e.cluster;

import dev.pintail.protocol.tls.Trust;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSocket;

/** The TCP sockets of a pod, as its kernel lists them. */
record Sockets(String address, List<Entry> entries) {
    private static final String CONNECTED = "01";
    private static final String LISTENING = "0A";
    private static final Pattern LINE = Pattern.compile("\\d+: \\w+:(\\w{4}) \\w+:(\\w{4}) (\\w{2}) ");

    static Sockets of(KubernetesClient client, Pod pod) {
        ByteArrayOutputStream table = new ByteArrayOutputStream();
        try (ExecWatch listing =
                client.pods().resource(pod).writingOutput(table).exec("cat", "/proc/net/tcp", "/proc/net/tcp6")) {
            listing.exitCode().join();
        }
        return new Sockets(
                pod.getStatus().getPodIP(),
                LINE.matcher(table.toString(StandardCharsets.US_ASCII))
                        .results()
                        .map(line -> new Entry(
                                Integer.parseInt(line.group(1), 16),
                                Integer.parseInt(line.group(2), 16),
                                line.group(3)))
                        .toList());
    }

    /** The port at the other end of each connection. */
    List<Integer> remotePorts() {
        return entries.stream()
                .filter(entry -> entry.state().equals(CONNECTED))
                .map(Entry::remotePort)
                .toList();
    }

    List<Integer> listeningPorts() {
        return entries.stream()
                .filter(entry -> entry.state().equals(LISTENING))
                .map(Entry::localPort)
                .toList();
    }

    /** Shakes hands with a port, taking only this certificate, and returns the version of TLS. */
    String handshake(int port, String certificate) throws IOException {
        try (SSLSocket socket =
                (SSLSocket) Trust.only(certificate).getSocketFactory().createSocket(address, port)) {
            socket.startHandshake();
            return socket.getSession().getProtocol();
        }
    }

    record Entry(int localPort, int remotePort, String state) {}
}
