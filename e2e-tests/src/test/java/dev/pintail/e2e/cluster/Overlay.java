package dev.pintail.e2e.cluster;

import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Invocation;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Requirements;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** A copy of {@code k8s/example} with both components, filled in as docs/deploy.md tells an operator to. */
final class Overlay {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** The observability stack is only shown to the API server, so that the test pulls none of its images. */
    private static final String COMPONENTS = """
              - name: pintail-grafana
                envs: [grafana.env]
            components: [%1$s/ingress, %1$s/observability]
            replicas:
              - {name: pintail-collector, count: 0}
              - {name: pintail-grafana, count: 0}
              - {name: pintail-prometheus, count: 0}
              - {name: pintail-tempo, count: 0}
            """;

    private final Path folder;
    private final Pintail kubectl;

    Overlay(Path folder, Site site, String namespace, String storage) throws IOException {
        this.folder = folder;
        this.kubectl = new Pintail(List.of(Requirements.program("kubectl").toString()), folder, System.getenv());
        Path k8s = Project.ROOT.resolve("k8s").toRealPath();
        Path toK8s = folder.toRealPath().relativize(k8s);
        Files.copy(k8s.resolve("example/namespace.yaml"), folder.resolve("namespace.yaml"));
        write(
                "kustomization.yaml",
                Files.readString(k8s.resolve("example/kustomization.yaml"))
                                .replace("namespace: pintail", "namespace: " + namespace)
                                .replace("TAG", site.imageTag())
                                .replace("REGISTRY", site.registry())
                                .replace("s3://BUCKET/pintail", storage)
                                .replace("../base", toK8s + "/base")
                        + COMPONENTS.formatted(toK8s));
        write("grafana.env", "GF_SECURITY_ADMIN_PASSWORD=" + UUID.randomUUID());
        write("shared.env", """
                AWS_ENDPOINT_URL_S3=%s
                AWS_REGION=%s
                AWS_ACCESS_KEY_ID=%s
                AWS_SECRET_ACCESS_KEY=%s
                AWS_EC2_METADATA_DISABLED=true
                """.formatted(
                        site.s3().endpoint(),
                        site.s3().region(),
                        site.s3().accessKey(),
                        site.s3().secretKey()));
    }

    /** Runs {@code kubectl apply -k} with these secrets. */
    Exit apply(String token, String databaseUrl) throws IOException {
        write("secrets.env", """
                PINTAIL_TOKEN=%s
                PINTAIL_DATABASE_URL=%s
                PINTAIL_EXECUTOR_CPU_SHARE=0.1
                """.formatted(token, databaseUrl));
        return run("apply");
    }

    /** Runs {@code kubectl delete -k}, which waits until all has gone. */
    Exit delete() {
        return run("delete");
    }

    private Exit run(String verb) {
        try (Invocation invocation = kubectl.start(verb, "-k", ".")) {
            return invocation.await(PATIENCE);
        }
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }
}
