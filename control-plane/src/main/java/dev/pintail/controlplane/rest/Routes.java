package dev.pintail.controlplane.rest;

import io.vertx.ext.web.Route;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;

/** Gives routes their actions, each of which says who may use it. An action has a virtual thread, and may block. */
record Routes(OpenRequests requests) {
    /** For any caller. The action must keep a user to its own tenant. */
    void serve(Route route, Action action) {
        route.handler(context -> start(context, exchange -> requests.answer(exchange, action)));
    }

    void serveAdmins(Route route, Action action) {
        serve(route, forAdmins(action));
    }

    static Action forAdmins(Action action) {
        return exchange -> {
            if (!exchange.caller().isAdmin()) {
                throw Refusal.forbidden("Only an admin may do that, and "
                        + exchange.caller().identity().name() + " is a user");
            }
            action.answer(exchange);
        };
    }

    static void start(RoutingContext context, Action action) {
        Thread.startVirtualThread(() -> {
            try {
                action.answer(new Exchange(context));
            } catch (Throwable thrown) {
                Problems.send(context, thrown);
            }
        });
    }

    interface Action {
        void answer(Exchange exchange) throws IOException, InterruptedException;
    }
}
