package dev.pintail.planner.sql;

import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.SessionSettings;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PathElementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetPathContext;

/** Reads {@code SET PATH}, and has the session follow the path that it and the settings come to. */
final class PathStatements {
    static final String ENABLED = "spark.sql.path.enabled";
    static final String DEFAULT = "spark.sql.defaultPath";

    /** In lower case, which tells it from the definition of a setting. */
    private static final String SET = "set path = ";

    private final Session session;
    private SessionSettings settings = SessionSettings.of(List.of());
    private Optional<SearchPath> stated = Optional.empty();

    PathStatements(Session session) {
        this.session = session;
    }

    /** What {@code DEFAULT_PATH} stands for, given the value of its setting. */
    static SearchPath byDefault(String value) {
        return value.isBlank() ? SearchPath.STANDARD : of(parse(value), Optional.empty(), SearchPath.STANDARD);
    }

    /** Makes a definition hold, if it is of a path. */
    boolean note(String definition) {
        if (definition.startsWith(SET)) {
            stated = Optional.of(of(parse(definition.substring(SET.length())), Optional.empty(), SearchPath.STANDARD));
            follow(settings);
        }
        return definition.startsWith(SET);
    }

    /** Takes the settings as the definitions so far have left them. */
    void follow(SessionSettings latest) {
        settings = latest;
        session.stored().follow(isEnabled() ? Optional.of(stated.orElseGet(this::byDefault)) : Optional.empty());
    }

    Statement set(SetPathContext set) {
        if (!isEnabled()) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "SET PATH needs SET " + ENABLED + " = true first");
        }
        return Statement.Set.of(List.of(SET
                + of(set.pathElement(), session.stored().statedPath(), byDefault())
                        .sql()));
    }

    private boolean isEnabled() {
        return Boolean.parseBoolean(settings.stated().get(ENABLED));
    }

    private SearchPath byDefault() {
        return byDefault(settings.stated().getOrDefault(DEFAULT, ""));
    }

    private static List<PathElementContext> parse(String elements) {
        return Grammar.parse(elements, new Reading(), parser -> parser.singlePathElementList())
                .pathElement();
    }

    private static SearchPath of(
            List<PathElementContext> elements, Optional<SearchPath> present, SearchPath byDefault) {
        SearchPath path = new SearchPath(elements.stream()
                .flatMap(element -> entries(element, present, byDefault).stream())
                .toList());
        SessionNames.distinct(
                "entry of the path",
                path.entries().stream().map(entry -> String.join(".", entry)).toList());
        return path;
    }

    private static List<List<String>> entries(
            PathElementContext element, Optional<SearchPath> present, SearchPath byDefault) {
        if (element.multipartIdentifier() != null) {
            List<String> name = Words.identifiers(element.multipartIdentifier().parts);
            if (name.size() != 2) {
                throw new PintailException(
                        ErrorCode.INVALID_QUERY,
                        "A path names a catalogue and a schema, such as " + QualifiedName.CATALOG + "."
                                + name.getLast());
            }
            return List.of(name);
        }
        if (element.PATH() != null) {
            return present.orElseThrow(
                            () -> new PintailException(ErrorCode.INVALID_QUERY, "Only SET PATH can use PATH"))
                    .entries();
        }
        return element.DEFAULT_PATH() != null
                ? byDefault.entries()
                : List.of(element.SYSTEM_PATH() != null ? SearchPath.BUILT_IN : SearchPath.CURRENT);
    }
}
