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

/** A copy of {@code k8s/example} with every component, filled in as docs/deploy.md tells an operator to. */
final class Overlay {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** The observability stack is only shown to the API server, so that the test pulls none of its images. */
    private static final String COMPONENTS = """
              - name: pintail-grafana
                envs: [grafana.env]
            components: [%1$s/ingress, %1$s/observability, tenants]
            replicas:
              - {name: pintail-collector, count: 0}
              - {name: pintail-grafana, count: 0}
              - {name: pintail-prometheus, count: 0}
              - {name: pintail-tempo, count: 0}
            patches:
              - target: {kind: Deployment, name: pintail}
                patch: |
                  - {op: replace, path: /spec/template/spec/containers/0/resources/requests/cpu, value: 50m}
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
                AWS_EC2_METADATA_DISABLED=true
                """.formatted(site.s3().endpoint(), site.s3().region()));
        Files.createDirectory(folder.resolve("tenants"));
        for (String name : List.of("tenants/kustomization.yaml", "tenants/sales.yaml", "tenants/tenants.json")) {
            write(name, Files.readString(k8s.resolve("example").resolve(name)).replace("BUCKET", namespace));
        }
        for (String name : List.of("keys.env", "tenants/default.env", "tenants/sales.env")) {
            write(name, """
                    AWS_ACCESS_KEY_ID=%s
                    AWS_SECRET_ACCESS_KEY=%s
                    %s=%s
                    """.formatted(site.s3().accessKey(), site.s3().secretKey(), Installation.KEYS_OWNER, name));
        }
    }

    /** Runs {@code kubectl apply -k} with these secrets, and more settings as lines of the same file. */
    Exit apply(String token, String databaseUrl, String... settings) throws IOException {
        write("secrets.env", """
                PINTAIL_TOKEN=%s
                PINTAIL_DATABASE_URL=%s
                PINTAIL_EXECUTOR_CPU_SHARE=0.1
                PINTAIL_EXECUTOR_DISK_PER_CORE=2g
                """.formatted(token, databaseUrl) + String.join("\n", settings));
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
