package dev.pintail.sdk.code;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.code.Code;
import dev.pintail.sdk.client.ServiceClient;
import dev.pintail.sdk.runtime.Step;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShipperTest {
    @Test
    void eachArtifactIsUploadedOnceAndEachShipperAsksOnce() throws IOException {
        List<String> stored = new CopyOnWriteArrayList<>();
        List<String> asked = new CopyOnWriteArrayList<>();
        HttpServer service = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        service.createContext("/v1/artifacts/", exchange -> {
            String hash = exchange.getRequestURI().getPath().replace("/v1/artifacts/", "");
            exchange.getRequestBody().readAllBytes();
            (exchange.getRequestMethod().equals("PUT") ? stored : asked).add(hash);
            exchange.sendResponseHeaders(stored.contains(hash) ? 204 : 404, -1);
            exchange.close();
        });
        service.start();
        try {
            ServiceClient client = new ServiceClient(
                    URI.create("http://127.0.0.1:" + service.getAddress().getPort()), "token");
            Step step = (context, input, output) -> input.forEachRemaining(output);
            Shipper shipper = new Shipper(client);

            Code code = shipper.code(step, "copy");
            assertThat(shipper.code(step, "copy")).isEqualTo(code);
            assertThat(asked).doesNotHaveDuplicates();
            assertThat(new Shipper(client).code(step, "copy")).isEqualTo(code);

            assertThat(stored)
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.concat(code.classPath().stream(), Stream.of(code.step()))
                                    .map(Artifact::hash)
                                    .toList());
            // The test vector of FIPS 180.
            assertThat(shipper.upload("abc".getBytes(StandardCharsets.UTF_8)).hash())
                    .isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
        } finally {
            service.stop(0);
        }
    }
}
