package dev.pintail.e2e.support;

import java.nio.file.Path;

/** The source tree, seen from this module's folder, in which Maven runs the tests. */
public final class Project {
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    public static final Path DISTRIBUTION = Path.of(System.getProperty(
            "pintail.distribution", ROOT.resolve("cli/target/pintail").toString()));
    public static final Path RESOURCES = ROOT.resolve("e2e-tests/src/test/resources");
    static final Path TARGET = ROOT.resolve("e2e-tests/target");

    private Project() {}
}
