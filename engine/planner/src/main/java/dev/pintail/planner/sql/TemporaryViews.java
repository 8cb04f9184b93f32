package dev.pintail.planner.sql;

import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Jdbc;
import dev.pintail.protocol.table.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateTempViewUsingContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DropViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementContext;

/** Reads the statements that create and drop temporary views. */
final class TemporaryViews implements StatementFamily {
    private static final String GLOBAL = "global_temp.";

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

    @Override
    public boolean replay(StatementContext definition) {
        switch (definition) {
            case CreateViewContext view when view.TEMPORARY() != null -> define(view);
            case CreateTempViewUsingContext view -> define(view);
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
        return new Statement.Define(
                session.dag().build(List.of(new Sink.Collect(tables.view(name, session.queries())))));
    }

    private Statement drop(DropViewContext drop) {
        String name = name(drop.identifierReference());
        if (!tables.hasView(name) && drop.EXISTS() == null) {
            throw new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no view " + Words.lowerCase(name));
        }
        return new Statement.Drop();
    }

    private void define(CreateViewContext view) {
        Grammar.refuseAny(view.collationSpec(0));
        if (view.EXISTS() != null) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "A temporary view cannot have IF NOT EXISTS");
        }
        String name = name(view);
        List<String> columns = view.identifierCommentList() == null
                ? List.of()
                : view.identifierCommentList().identifierComment().stream()
                        .map(column -> Words.identifier(column.identifier()))
                        .toList();
        tables.defineView(name, queries -> tables.named(queries.query(view.query()), unqualified(name), columns));
    }

    private void define(CreateTempViewUsingContext view) {
        String name = name(view);
        Map<String, String> options = session.words().options(view.propertyList());
        String format = FileSyntax.format(view.tableProvider());
        Source source = new Source(
                format.equals(Jdbc.FORMAT) ? Jdbc.label(options) : FileSyntax.path(session.words(), options, null),
                format,
                TypeSyntax.columns(view.colTypeList()),
                options);
        tables.defineView(
                name,
                _ -> tables.named(session.dag().add(new Operator.Read(source), null), unqualified(name), List.of()));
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
