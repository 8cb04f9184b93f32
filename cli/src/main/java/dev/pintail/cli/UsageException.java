package dev.pintail.cli;

/** The arguments were each well formed, but make no sense together. */
final class UsageException extends RuntimeException {
    UsageException(String message) {
        super(message);
    }
}
