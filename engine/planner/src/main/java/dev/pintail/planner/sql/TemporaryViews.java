package dev.pintail.planner.sql;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Jdbc;
import dev.pintail.protocol.table.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateTempViewUsingContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DropViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementContext;

/** Reads the statements that create and drop temporary views. */
final class TemporaryViews implements StatementFamily {
    private static final String GLOBAL = "global_temp.";

    private static final Pattern HEAD =
            Pattern.compile("(?i)CREATE\\s+(?:OR\\s+REPLACE\\s+)?TEMP(?:ORARY)?\\s+VIEW\\s+(?:(?<plain>\\w++)|"
                    + Spelling.QUOTED_NAME + ")\\s*(?:\\(|AS\\b|USING\\b)");

    private final Session session;
    private final TableNames tables;

    TemporaryViews(Session session) {
        this.session = session;
        this.tables = session.tables();
    }

    @Override
    public Optional<Statement> read(StatementContext statement) {
        return switch (statement) {
            case CreateViewContext view -> Optional.of(create(name(view), view));
            case CreateTempViewUsingContext view -> Optional.of(create(name(view), view));
            case DropViewContext drop -> Optional.of(drop(drop));
            default -> Optional.empty();
        };
    }

    /** Most views start so that their name is plain to see, and are then parsed only if they are read. */
    @Override
    public boolean note(String definition) {
        Matcher head = HEAD.matcher(definition);
        if (!head.lookingAt()) {
            return false;
        }
        String name = head.group("plain") == null ? Spelling.nameIn(head) : head.group("plain");
        tables.defineView(
                name,
                queries -> body(session.parse(definition).statement(), name).applyAsInt(queries));
        return true;
    }

    @Override
    public boolean replay(StatementContext definition) {
        switch (definition) {
            case CreateViewContext view
            when view.TEMPORARY() != null -> tables.defineView(name(view), body(view, name(view)));
            case CreateTempViewUsingContext view -> tables.defineView(name(view), body(view, name(view)));
            case DropViewContext drop -> tables.dropView(name(drop.identifierReference()));
            default -> {
                return false;
            }
        }
        return true;
    }

    private Statement create(String name, StatementContext statement) {
        boolean existed = tables.hasView(name);
        if (!replay(statement)) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, "Pintail has only temporary views: write CREATE TEMPORARY VIEW");
        }
        if (existed && statement.getToken(SqlBaseLexer.REPLACE, 0) == null) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "The view " + Words.lowerCase(name) + " exists already: write CREATE OR REPLACE");
        }
        session.dag().check(tables.view(name, session.queries()));
        return Statement.Set.itself(statement);
    }

    private Statement drop(DropViewContext drop) {
        String name = name(drop.identifierReference());
        if (!tables.hasView(name) && drop.EXISTS() == null) {
            throw new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no view " + Words.lowerCase(name));
        }
        return Statement.Set.itself(drop);
    }

    /** How to add the nodes of the view that a statement creates. */
    private ToIntFunction<QuerySyntax> body(StatementContext create, String name) {
        return switch (create) {
            case CreateViewContext view -> query(view, unqualified(name));
            case CreateTempViewUsingContext view -> source(view, unqualified(name));
            default -> throw Grammar.unsupported(create);
        };
    }

    private ToIntFunction<QuerySyntax> query(CreateViewContext view, String name) {
        Grammar.refuseAny(view.collationSpec(0));
        if (view.EXISTS() != null) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "A temporary view cannot have IF NOT EXISTS");
        }
        List<String> columns = view.identifierCommentList() == null
                ? List.of()
                : view.identifierCommentList().identifierComment().stream()
                        .map(column -> Words.identifier(column.identifier()))
                        .toList();
        return queries -> tables.named(queries.query(view.query()), name, columns);
    }

    private ToIntFunction<QuerySyntax> source(CreateTempViewUsingContext view, String name) {
        Map<String, String> options = session.words().options(view.propertyList());
        String format = FileSyntax.format(view.tableProvider());
        Source source = new Source(
                format.equals(Jdbc.FORMAT) ? Jdbc.label(options) : FileSyntax.path(session.words(), options, null),
                format,
                TypeSyntax.columns(view.colTypeList()),
                options);
        return _ -> tables.named(source, name);
    }

    private String name(IdentifierReferenceContext reference) {
        return nameOf(session.queries().tables().name(reference));
    }

    private String name(CreateViewContext view) {
        return created(session.queries().tables().name(view.identifierReference()), view);
    }

    private static String name(CreateTempViewUsingContext view) {
        return created(Words.identifiers(view.tableIdentifier().errorCapturingIdentifier()), view);
    }

    private static String created(List<String> name, StatementContext statement) {
        return (statement.getToken(SqlBaseLexer.GLOBAL, 0) == null ? "" : GLOBAL) + SessionNames.of("view", name);
    }

    private static String unqualified(String name) {
        return name.startsWith(GLOBAL) ? name.substring(GLOBAL.length()) : name;
    }

    /** The name under which a temporary view that is written so would be kept. */
    static String nameOf(List<String> name) {
        return SessionNames.local(name).orElseGet(() -> String.join(".", name));
    }
}
