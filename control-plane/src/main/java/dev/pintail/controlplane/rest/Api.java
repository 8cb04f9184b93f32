package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Credentials;
import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.cluster.ClusterJournal;
import dev.pintail.controlplane.job.Archive;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.telemetry.Telemetry;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.DataSize;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The table of routes. Any request but one for the console's files is authenticated before it is matched. */
public final class Api {
    public static final String METRICS = "/metrics";

    static final DataSize LARGEST_BODY = DataSize.ofMebibytes(16);

    private Api() {}

    /** Makes a router that answers every request, and lets in those whose caller the credentials identify. */
    public static Router router(
            Vertx vertx, Credentials credentials, Jobs jobs, Archive archive, Cluster cluster, ClusterJournal journal) {
        JobRoutes routes = new JobRoutes(jobs, archive);
        AnalysisRoutes analyses = new AnalysisRoutes(jobs);
        ClusterRoutes executors = new ClusterRoutes(cluster, journal);
        ArtifactRoutes artifacts = new ArtifactRoutes(archive.artifacts());
        SessionRoutes sessions = new SessionRoutes(jobs.sessions());
        HistoryRoutes history = new HistoryRoutes(jobs.history());
        SignInRoutes signIn = new SignInRoutes(credentials);
        Router router = Router.router(vertx);
        router.route().handler(new ConsoleFiles());
        router.route().handler(new Gate(credentials)).failureHandler(Problems::send);
        router.route().handler(new Handshake());
        BodyHandler documents = BodyHandler.create(false).setBodyLimit(LARGEST_BODY.bytes());
        router.post("/v1/jobs").handler(documents);
        router.post("/v1/analyses").handler(documents);
        router.put("/v1/artifacts/:hash").handler(RequestStream::hold);
        serve(router.post("/v1/jobs"), routes::submit);
        serve(router.get("/v1/jobs"), history::list);
        serve(router.get("/v1/jobs/:id"), routes::status);
        serve(router.get("/v1/jobs/:id/detail"), history::detail);
        serve(router.get("/v1/jobs/:id/timeline"), history::timeline);
        serve(router.get("/v1/jobs/:id/attempts"), history::attempts);
        serve(router.get("/v1/jobs/:id/trace"), history::trace);
        serve(router.get("/v1/jobs/:id/events"), routes::events);
        serve(router.post("/v1/jobs/:id/cancel"), routes::cancel);
        serve(router.get("/v1/jobs/:id/log"), routes::log);
        serve(router.get("/v1/jobs/:id/result"), routes::result);
        serve(router.delete("/v1/jobs/:id/result"), routes::dropResult);
        serve(router.get("/v1/jobs/:id/rows"), routes::rows);
        serve(router.post("/v1/jobs/:id/result/ticket"), signIn::issueResultTicket);
        serve(router.post("/v1/sign-in"), signIn::signIn);
        serve(router.delete("/v1/sign-in"), signIn::signOut);
        serve(router.post("/v1/sign-in/ticket"), signIn::issueSignInTicket);
        serve(router.post("/v1/analyses"), analyses::start);
        serve(router.get("/v1/analyses/:id"), analyses::resume);
        serve(router.get("/v1/cluster"), executors::status);
        serve(router.get("/v1/cluster/history"), executors::history);
        serve(router.post("/v1/cluster/executors/:id/drain"), executors::drain);
        serve(router.head("/v1/artifacts/:hash"), artifacts::check);
        serve(router.put("/v1/artifacts/:hash"), artifacts::upload);
        serve(router.put("/v1/sessions/:id"), sessions::renew);
        serve(router.delete("/v1/sessions/:id"), sessions::end);
        serve(router.get("/v1/openapi.json"), exchange -> exchange.sendJson(OpenApi.document()));
        refuseOtherMethods(router);
        router.errorHandler(400, context -> Problems.send(context, Refusal.malformedUrl()));
        router.errorHandler(404, context -> Problems.send(context, noRoute(context)));
        return router;
    }

    /** Makes a router for {@link #METRICS} alone, so that a scraper's credentials can open nothing else. */
    public static Router metrics(Vertx vertx, Credentials credentials, Telemetry telemetry) {
        Router router = Router.router(vertx);
        router.route().handler(new Gate(credentials)).failureHandler(Problems::send);
        serve(router.get(METRICS), exchange -> exchange.send("text/plain; version=0.0.4", telemetry.scrape()));
        refuseOtherMethods(router);
        return router;
    }

    /** Gives each request a virtual thread, on which the action may block. */
    private static void serve(Route route, Action action) {
        route.handler(context -> Thread.startVirtualThread(() -> {
            try {
                action.answer(new Exchange(context));
            } catch (Throwable thrown) {
                Problems.send(context, thrown);
            }
        }));
    }

    private static void refuseOtherMethods(Router router) {
        Map<String, Set<String>> methods = new LinkedHashMap<>();
        for (Route route : router.getRoutes()) {
            for (HttpMethod method : Objects.requireNonNullElse(route.methods(), Set.<HttpMethod>of())) {
                methods.computeIfAbsent(route.getPath(), _ -> new TreeSet<>()).add(method.name());
            }
        }
        methods.forEach((path, allowed) -> router.route(path).handler(context -> {
            context.response().putHeader(HttpHeaders.ALLOW, String.join(", ", allowed));
            String message = "This route takes " + String.join(" or ", allowed) + ", not "
                    + context.request().method();
            context.fail(new Refusal(405, ErrorCode.INVALID_REQUEST, message));
        }));
    }

    private static Refusal noRoute(RoutingContext context) {
        return new Refusal(
                404,
                ErrorCode.NOT_FOUND,
                "There is nothing at " + context.request().path() + ". /v1/openapi.json lists the routes");
    }

    private interface Action {
        void answer(Exchange exchange) throws IOException, InterruptedException;
    }
}
