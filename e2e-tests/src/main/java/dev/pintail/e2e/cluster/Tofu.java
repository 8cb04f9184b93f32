package dev.pintail.e2e.cluster;

import dev.pintail.e2e.product.Invocation;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A root module, in a folder of its own, that calls Pintail's Terraform module. */
final class Tofu {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Path kubeconfig;
    private final Map<String, Object> module;
    private final Pintail command;

    Tofu(Path project, Path folder, Path kubeconfig, Map<String, Object> variables) throws IOException {
        this.kubeconfig = kubeconfig.toAbsolutePath();
        module = new HashMap<>(variables);
        // By any other kind of path the module would be copied, away from the manifests that it reads.
        module.put(
                "source",
                "./"
                        + folder.toRealPath()
                                .relativize(project.resolve("terraform/pintail").toRealPath()));
        command = new Pintail(List.of("tofu"), folder, System.getenv());
        write();
        run("init", "-no-color", "-input=false");
    }

    /** Applies the module, with these variables changed from now on. */
    void apply(Map<String, Object> changes) throws IOException {
        module.putAll(changes);
        write();
        run("apply", "-no-color", "-input=false", "-auto-approve");
    }

    void destroy() {
        run("destroy", "-no-color", "-input=false", "-auto-approve");
    }

    private void write() throws IOException {
        Files.writeString(
                command.folder().resolve("main.tf.json"),
                Json.write(Map.of(
                        "provider", Map.of("kubernetes", Map.of("config_path", kubeconfig.toString())),
                        "module", Map.of("pintail", module))));
    }

    private void run(String... arguments) {
        try (Invocation invocation = command.start(arguments)) {
            invocation.await(PATIENCE).output();
        }
    }
}
