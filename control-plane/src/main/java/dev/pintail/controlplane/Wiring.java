package dev.pintail.controlplane;

import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.cluster.Programs;
import dev.pintail.controlplane.driver.ClusterDriver;
import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.home.Home;
import dev.pintail.controlplane.home.Owners;
import dev.pintail.controlplane.home.Token;
import dev.pintail.controlplane.job.Archive;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.rest.Api;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.storage.Storage;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Builds the service's parts from its settings. */
@Singleton
final class Wiring {
    /** After the routes that Quarkus adds, such as the executors' stream, which has a guard of its own. */
    private static final int LATE = 1000;

    private final Settings settings = Settings.from(System.getenv());
    private final Storage storage = new Storage();
    private final InstantSource clock = Clock.tickMillis(ZoneOffset.UTC);

    @Produces
    @Singleton
    Settings settings() {
        return settings;
    }

    @Produces
    @Singleton
    Home home() throws IOException {
        return Home.open(settings.home());
    }

    @Produces
    @Singleton
    Depot depot() throws IOException {
        return Depot.open(settings.storage());
    }

    @Produces
    @Singleton
    Owners owners(Home home) throws IOException {
        return Owners.join(home);
    }

    @Produces
    @Singleton
    Database database(Home home) throws IOException {
        Optional<String> url = settings.databaseUrl();
        return url.isPresent() ? Database.postgresql(url.get()) : Database.sqlite(home);
    }

    @Produces
    @Singleton
    Archive archive(Database database, Home home, Depot depot) {
        return new Archive(database, home, depot, storage, settings.retention(), clock);
    }

    @Produces
    @Singleton
    Jobs jobs(Archive archive, Owners owners, Cluster cluster, Programs programs, Database database) {
        return new Jobs(
                archive,
                owners,
                new ClusterDriver(cluster, programs, storage, archive, new JobStore(database), clock),
                clock);
    }

    void serve(@Observes Router server, Vertx vertx, Home home, Owners owners, Jobs jobs, Archive archive)
            throws IOException {
        Token token = settings.token().isPresent() ? settings.token().get() : home.token();
        Router api = Api.router(vertx, List.of(token, owners.token()), jobs, archive);
        server.route().order(LATE).handler(context -> api.handle(context.request()));
        // Quarkus's router gives up on a malformed URL before it gets that far.
        server.errorHandler(400, context -> api.handle(context.request()));
    }
}
