package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.replica.Role;
import dev.pintail.controlplane.tls.InternalAddress;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A follower whose role the test sets, in front of stand-ins for the leader. */
@Timeout(60)
class RelayTest {
    @AutoClose
    private static final Vertx VERTX = Vertx.vertx();

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private volatile Supplier<Role> role = Role.Undecided::new;

    @Test
    void aRequestIsHeldUntilThereIsALeaderWhichGetsItsBodyAndHost() throws Exception {
        URI follower = follower(Duration.ofMinutes(1));
        Role elected = follow(
                1,
                listen(request -> request.body()
                        .onSuccess(body -> request.response().end(request.authority() + " " + body.length()))));
        AtomicInteger asked = new AtomicInteger();
        role = () -> asked.incrementAndGet() < 4 ? new Role.Undecided() : elected;

        assertThat(upload(follower).body()).isEqualTo(follower.getAuthority() + " 5000000");
    }

    @Test
    void withNoLeaderOrWithARingOfFollowersARequestIsToldToComeBack() throws Exception {
        URI follower = follower(Duration.ZERO);

        for (Role stuck : List.of(new Role.Undecided(), follow(1, follower))) {
            role = () -> stuck;
            HttpResponse<String> answer = upload(follower);
            assertThat(answer.statusCode()).isEqualTo(503);
            assertThat(answer.headers().firstValue("Retry-After")).isPresent();
            assertThat(answer.body()).contains("No replica of the service leads");
        }
    }

    @Test
    void whatAFrozenLeaderHasEndsWithItsTermAndIsNotTakenForWhole() throws Exception {
        URI follower = follower(Duration.ZERO);
        Semaphore received = new Semaphore(0);
        Role frozen = follow(1, listen(request -> {
            if (request.path().equals("/stream")) {
                request.response().setChunked(true).write("half");
            }
            received.release();
        }));
        role = () -> frozen;
        InputStream stream = HTTP.send(
                        HttpRequest.newBuilder(follower.resolve("/stream")).build(),
                        HttpResponse.BodyHandlers.ofInputStream())
                .body();
        CompletableFuture<HttpResponse<String>> unanswered =
                HTTP.sendAsync(HttpRequest.newBuilder(follower).build(), HttpResponse.BodyHandlers.ofString());
        received.acquire(2);

        role = () -> new Role.Leader(2);

        assertThatThrownBy(stream::readAllBytes).isInstanceOf(IOException.class);
        assertThat(unanswered.get().body()).contains("The leader was lost");
    }

    private URI follower(Duration hold) {
        Router router = Router.router(VERTX);
        router.route()
                .handler(new Relay(
                        VERTX, () -> role.get(), request -> request.response().end("here"), hold));
        return listen(router);
    }

    private static Role follow(long term, URI leader) {
        return new Role.Follower(term, new InternalAddress(leader, null));
    }

    private static URI listen(Handler<HttpServerRequest> handler) {
        return URI.create("http://127.0.0.1:"
                + VERTX.createHttpServer()
                        .requestHandler(handler)
                        .listen(0, "127.0.0.1")
                        .toCompletionStage()
                        .toCompletableFuture()
                        .join()
                        .actualPort());
    }

    private static HttpResponse<String> upload(URI url) throws Exception {
        return HTTP.send(
                HttpRequest.newBuilder(url)
                        .PUT(HttpRequest.BodyPublishers.ofByteArray(new byte[5_000_000]))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
