package dev.pintail.cli;

import dev.pintail.protocol.error.Failure;

/** What the command's exit status means. The JVM itself supplies 130 and 143 after SIGINT and SIGTERM. */
final class ExitCode {
    static final int SUCCESS = 0;
    static final int USER = 1;
    static final int USAGE = 2;
    static final int RESOURCES = 3;
    static final int SYSTEM = 4;
    /** As for a program that SIGPIPE ended. */
    static final int READER_GONE = 141;

    private ExitCode() {}

    static int of(Failure failure) {
        return switch (failure.code().fault()) {
            case USER -> USER;
            case RESOURCES -> RESOURCES;
            case SYSTEM -> SYSTEM;
        };
    }
}
