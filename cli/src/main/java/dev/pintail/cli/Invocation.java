package dev.pintail.cli;

import dev.pintail.cli.terminal.Messages;
import dev.pintail.cli.terminal.Output;
import dev.pintail.sdk.client.Environment;
import java.io.InputStream;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** One run of the command: its surroundings, and what must be closed however it ends. */
final class Invocation {
    private final Environment environment;
    private final InputStream input;
    private final Output output;
    private final Messages messages;
    private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();

    Invocation(Environment environment, InputStream input, Output output, Messages messages) {
        this.environment = environment;
        this.input = input;
        this.output = output;
        this.messages = messages;
    }

    Environment environment() {
        return environment;
    }

    InputStream input() {
        return input;
    }

    Output output() {
        return output;
    }

    Messages messages() {
        return messages;
    }

    /** Has {@link #close} close the resource, before any that were owned earlier. */
    <T extends AutoCloseable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    void close() {
        messages.silenceOtherThreads();
        messages.clearStatus();
        for (AutoCloseable resource = owned.poll(); resource != null; resource = owned.poll()) {
            try {
                resource.close();
            } catch (Exception e) {
                messages.println("Could not clean up: " + e.getMessage());
            }
        }
    }
}
