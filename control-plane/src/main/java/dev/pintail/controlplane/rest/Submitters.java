package dev.pintail.controlplane.rest;

import dev.pintail.protocol.job.Submitter;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Joins what a client says of itself to its verified identity. */
final class Submitters {
    private static final int LONGEST = 256;

    private Submitters() {}

    static Submitter of(Exchange exchange) {
        return new Submitter(
                exchange.caller().identity().name(),
                stated(exchange, Submitter.CLIENT_HEADER).orElse(Submitter.UNSTATED.client()),
                stated(exchange, Submitter.USER_HEADER).orElse(null),
                stated(exchange, Submitter.HOST_HEADER).orElse(null));
    }

    private static Optional<String> stated(Exchange exchange, String header) {
        return exchange.header(header).filter(value -> !value.isEmpty()).map(value -> decode(header, value));
    }

    private static String decode(String header, String value) {
        String text;
        try {
            text = URLDecoder.decode(value, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("The header " + header + " must be form-encoded, with %25 for a percent sign");
        }
        if (text.length() > LONGEST) {
            throw Refusal.badRequest("The header " + header + " may have at most " + LONGEST + " characters");
        }
        return text;
    }
}
