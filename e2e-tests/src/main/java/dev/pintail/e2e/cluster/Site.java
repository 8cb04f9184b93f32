package dev.pintail.e2e.cluster;

import java.net.URI;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * Where the cluster suite and the cluster benchmarks install Pintail, as the environment describes it.
 *
 * <ul>
 *   <li>{@code KUBECONFIG}: an administrator's. This machine must reach the pods' addresses.
 *   <li>{@code AWS_ENDPOINT_URL_S3}, {@code AWS_REGION}, {@code AWS_ACCESS_KEY_ID}, {@code AWS_SECRET_ACCESS_KEY}: an S3
 *       that both the pods and this machine reach.
 *   <li>{@code PINTAIL_TEST_CLUSTER_DATABASE_URL}: the JDBC URL of a PostgreSQL database that both reach.
 *   <li>{@code PINTAIL_TEST_REGISTRY}, {@code PINTAIL_TEST_IMAGE_TAG}: the images, as {@code bin/images} named them.
 * </ul>
 *
 * <p>{@code tofu} must be on the path. Each installation makes and removes its own namespace, bucket and schema. The
 * suite runs with {@code bin/test -pl e2e-tests -am -DexcludedGroups=none -Dgroups=cluster}.
 */
public record Site(Path kubeconfig, S3 s3, String databaseUrl, String registry, String imageTag) {
    /** Takes a function that gives a variable's value, and throws if it has none. */
    public static Site from(UnaryOperator<String> variable) {
        return new Site(
                Path.of(variable.apply("KUBECONFIG")),
                new S3(
                        URI.create(variable.apply("AWS_ENDPOINT_URL_S3")),
                        variable.apply("AWS_REGION"),
                        variable.apply("AWS_ACCESS_KEY_ID"),
                        variable.apply("AWS_SECRET_ACCESS_KEY")),
                variable.apply("PINTAIL_TEST_CLUSTER_DATABASE_URL"),
                variable.apply("PINTAIL_TEST_REGISTRY"),
                variable.apply("PINTAIL_TEST_IMAGE_TAG"));
    }

    /** Leaves out the credentials. */
    @Override
    public String toString() {
        return "the cluster of " + kubeconfig;
    }

    /** An S3 server, and the keys to it. */
    public record S3(URI endpoint, String region, String accessKey, String secretKey) {}
}
