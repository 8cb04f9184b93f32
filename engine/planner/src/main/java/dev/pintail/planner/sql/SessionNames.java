package dev.pintail.planner.sql;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.Optional;

/** The names of what a session holds, which may follow {@code session.} or {@code system.session.}. */
final class SessionNames {
    private static final List<String> QUALIFIER = List.of("system", "session");

    private SessionNames() {}

    /** The last part of the name, if what comes before it is nothing or the session. */
    static Optional<String> local(List<String> name) {
        List<String> qualifier =
                name.stream().limit(name.size() - 1L).map(Words::lowerCase).toList();
        return qualifier.size() <= QUALIFIER.size()
                        && qualifier.equals(QUALIFIER.subList(QUALIFIER.size() - qualifier.size(), QUALIFIER.size()))
                ? Optional.of(name.getLast())
                : Optional.empty();
    }

    /** The same, for a name that can be only that of a temporary thing of this kind. */
    static String of(String kind, List<String> name) {
        return local(name)
                .orElseThrow(() -> new PintailException(
                        ErrorCode.INVALID_QUERY,
                        "A temporary " + kind + " belongs to no schema, so it cannot be named "
                                + String.join(".", name)));
    }
}
