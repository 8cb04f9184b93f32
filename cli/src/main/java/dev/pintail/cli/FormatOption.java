package dev.pintail.cli;

import dev.pintail.cli.display.Format;
import dev.pintail.cli.terminal.Output;
import dev.pintail.protocol.json.Json;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Chooses how a command prints what the service says of itself. */
final class FormatOption {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            scope = ScopeType.INHERIT,
            description = "table (the default), or json with one object a line. A job's result can also be csv.")
    private Format format = Format.TABLE;

    /** The format of a result's rows. */
    Format forRows() {
        return format;
    }

    /** A printer of anything but rows. Ask for it first, so that a wrong format is refused before anything is done. */
    Printer printer(Output output) {
        if (format == Format.CSV) {
            throw new UsageException("Only a job's result can be printed as csv. Use table or json");
        }
        return new Printer(format, output);
    }

    /** Prints for programs or for people. */
    record Printer(Format format, Output output) {
        /** Prints each document as a line of JSON, or else shows the view. */
        void print(List<?> documents, Runnable view) {
            if (format == Format.JSON) {
                documents.forEach(document -> output.println(Json.write(document)));
            } else {
                view.run();
            }
        }
    }
}
