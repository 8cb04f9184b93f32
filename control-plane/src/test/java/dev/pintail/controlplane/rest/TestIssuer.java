package dev.pintail.controlplane.rest;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** An OpenID Connect issuer on loopback, whose documents a test can change. */
final class TestIssuer implements AutoCloseable {
    final String url;
    final Map<String, String> discovery = new ConcurrentHashMap<>();
    final List<JWK> keys = new CopyOnWriteArrayList<>(List.of(newKey()));
    final AtomicInteger fetches = new AtomicInteger();

    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

    TestIssuer() throws IOException, JOSEException {
        url = "http://127.0.0.1:" + server.getAddress().getPort() + "/realm";
        discovery.putAll(Map.of("issuer", url, "jwks_uri", url + "/keys"));
        serve("/realm/.well-known/openid-configuration", () -> Json.write(discovery));
        serve("/realm/keys", () -> {
            fetches.incrementAndGet();
            return new JWKSet(keys).toString();
        });
        server.start();
    }

    static JWK newKey() throws JOSEException {
        return new ECKeyGenerator(Curve.P_256)
                .algorithm(JWSAlgorithm.ES256)
                .keyIDFromThumbprint(true)
                .generate();
    }

    static String sign(JWTClaimsSet.Builder claims, JWK key) throws JOSEException {
        JWSAlgorithm algorithm = JWSAlgorithm.parse(key.getAlgorithm().getName());
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).build(), claims.build());
        token.sign(new DefaultJWSSignerFactory().createJWSSigner(key, algorithm));
        return token.serialize();
    }

    String sign(JWTClaimsSet.Builder claims) throws JOSEException {
        return sign(claims, keys.getFirst());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(String path, Supplier<String> document) {
        server.createContext(path, exchange -> {
            try (exchange) {
                byte[] body = document.get().getBytes(StandardCharsets.UTF_8);
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }
}
