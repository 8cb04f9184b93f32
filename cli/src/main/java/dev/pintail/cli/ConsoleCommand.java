package dev.pintail.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "console", description = "Print a link that signs in to a running service's console.")
final class ConsoleCommand implements Runnable {
    private final Invocation invocation;

    @Mixin
    private final ServiceOption service = new ServiceOption();

    ConsoleCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        invocation.output().println(new ConsoleLinks(service.running(invocation.environment())).signingIn());
    }
}
