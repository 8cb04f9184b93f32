package dev.pintail.controlplane.rest;

import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.table.Jdbc;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Keeps databases' passwords out of the service, which stores and shows requests as they came. */
final class Passwords {
    private Passwords() {}

    /** Returns the request, unless it has a password in it. */
    static JobRequest refuseIn(JobRequest request) {
        Dag dag = request.dag();
        if (inStatements(
                        Objects.requireNonNullElse(request.sql(), ""),
                        request.parameters().values(),
                        request.definitions())
                || (dag != null
                        && (dag.nodes().stream().anyMatch(node -> in(node.operator()))
                                || dag.sinks().stream()
                                        .anyMatch(sink -> sink instanceof Sink.Write write
                                                && Jdbc.showsPassword(write.options()))))) {
            throw Jdbc.passwordInTheClear();
        }
        return request;
    }

    private static boolean in(Operator operator) {
        return switch (operator) {
            case Operator.Read read -> Jdbc.showsPassword(read.source().options());
            case Operator.Sql sql -> inStatements(sql.text(), sql.parameters().values(), sql.definitions());
            default -> false;
        };
    }

    private static boolean inStatements(String text, Collection<?> parameters, List<String> definitions) {
        return Jdbc.showsPassword(text + parameters) || definitions.stream().anyMatch(Jdbc::showsPassword);
    }
}
