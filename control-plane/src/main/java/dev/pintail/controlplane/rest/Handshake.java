package dev.pintail.controlplane.rest;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.json.Protocol;
import dev.pintail.protocol.json.RequestHeaders;
import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;
import java.util.regex.Pattern;

/** Refuses a client that says it speaks another version of the protocol. One that says nothing is served. */
final class Handshake implements Handler<RoutingContext> {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    @Override
    public void handle(RoutingContext context) {
        String stated = context.request().getHeader(RequestHeaders.PROTOCOL);
        if (stated != null) {
            check(stated);
        }
        context.next();
    }

    private static void check(String stated) {
        if (!NUMBER.matcher(stated).matches()) {
            throw Refusal.badRequest("The header " + RequestHeaders.PROTOCOL + " must be a whole number");
        }
        int version = Integer.parseInt(stated);
        if (version != Protocol.VERSION) {
            throw new Refusal(
                    400,
                    ErrorCode.UNSUPPORTED,
                    "The client speaks version %d of Pintail's protocol, and the service version %d. Upgrade the %s"
                            .formatted(
                                    version,
                                    Protocol.VERSION,
                                    version < Protocol.VERSION ? "client's SDK or command" : "service"));
        }
    }
}
