package dev.pintail.e2e.product;

import java.util.List;

/** How a command ended, and what it wrote to standard output and standard error. */
public record Exit(int code, String out, String err) {
    /** The standard output of a command that must have succeeded. */
    public String output() {
        if (code != 0) {
            throw new IllegalStateException("The command exited with " + code + ": " + err);
        }
        return out;
    }

    /** The lines of {@link #output}. */
    public List<String> lines() {
        return output().lines().toList();
    }
}
