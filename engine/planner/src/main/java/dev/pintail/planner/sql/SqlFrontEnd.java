package dev.pintail.planner.sql;

import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Source;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateTempViewUsingContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DmlStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DropViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExplainContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InsertOverwriteDirContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleInsertQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StringLitContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableProviderContext;
import org.jspecify.annotations.Nullable;

/** Turns one statement into a DAG, in the light of the session's earlier definitions. */
final class SqlFrontEnd {
    private final DagBuilder dag;
    private final StatementContext statement;
    private final Function<Token, @Nullable Origin> origins;
    private final Words words;

    /** As in Spark, a view is read anew by each statement, so it sees a later replacement of a view that it uses. */
    private final Map<String, ToIntFunction<QuerySyntax>> views = new HashMap<>();

    private final Map<String, Integer> viewNodes = new HashMap<>();
    private final Set<String> viewsBeingRead = new HashSet<>();

    /** A mistake is placed at the given origin, in a Java program, or else at its position in the text. */
    SqlFrontEnd(DagBuilder dag, Operator.Sql sql, @Nullable Origin origin) {
        this.dag = dag;
        this.words = new Words(sql.parameters());
        this.origins = origin == null ? Grammar::origin : _ -> origin;
        this.statement = statementOf(sql.text());
        sql.definitions().forEach(definition -> define(statementOf(definition)));
        sql.views().forEach((name, node) -> views.put(Words.lowerCase(name), _ -> alias(node, name, List.of())));
    }

    /** The node of a statement that must be a query. */
    int query() {
        if (!(statement instanceof StatementDefaultContext select)) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "Only a query has rows that can be used further");
        }
        return queries(origins).query(select.query());
    }

    private StatementContext statementOf(String sql) {
        SingleStatementContext parsed = Grammar.parse(sql, dag.reading(), parser -> parser.singleStatement());
        return parsed.setResetStatement() == null
                ? parsed.statement()
                : statementOf(SetSyntax.asQuery(parsed.setResetStatement()));
    }

    Statement statement() {
        Set<String> before = Set.copyOf(views.keySet());
        return switch (statement) {
            case ExplainContext explain -> {
                Grammar.refuseAny(explain.setResetStatement());
                Dag explained = job(explain.statement());
                yield Grammar.measures(explain) ? new Statement.Measure(explained) : new Statement.Explain(explained);
            }
            case CreateViewContext _, CreateTempViewUsingContext _ -> {
                String name = define(statement);
                if (before.contains(name) && statement.getToken(SqlBaseLexer.REPLACE, 0) == null) {
                    throw new PintailException(
                            ErrorCode.INVALID_QUERY, "The view " + name + " exists already: write CREATE OR REPLACE");
                }
                yield new Statement.Define(
                        dag.build(List.of(new Sink.Collect(view(name, origins).orElseThrow()))));
            }
            case DropViewContext drop -> {
                String name = define(drop);
                if (!before.contains(name) && drop.EXISTS() == null) {
                    throw new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no view " + name);
                }
                yield new Statement.Drop();
            }
            default -> new Statement.Run(job(statement));
        };
    }

    private Dag job(StatementContext statement) {
        QuerySyntax queries = queries(origins);
        if (statement instanceof StatementDefaultContext select) {
            return dag.build(List.of(new Sink.Collect(queries.query(select.query()))));
        }
        if (statement instanceof DmlStatementContext dml
                && dml.dmlStatementNoWith() instanceof SingleInsertQueryContext insert) {
            if (insert.insertInto() instanceof InsertOverwriteDirContext directory && directory.LOCAL() == null) {
                Map<String, String> options = words.options(directory.options);
                String path = path(options, directory.path);
                int rows = queries.with(dml.ctes()).query(insert.query());
                return dag.build(List.of(new Sink.Write(
                        rows, path, format(directory.tableProvider()), options, Sink.Mode.OVERWRITE, List.of())));
            }
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Pintail writes only with INSERT OVERWRITE DIRECTORY 'path' USING parquet, csv or json");
        }
        throw Grammar.unsupported(statement);
    }

    /** Applies a definition, and returns the lower-case name that it is about. */
    private String define(StatementContext statement) {
        return switch (statement) {
            case CreateViewContext view
            when view.TEMPORARY() != null && view.GLOBAL() == null -> {
                Grammar.refuseAny(view.collationSpec(0));
                String name = name(view.identifierReference());
                List<String> columns = view.identifierCommentList() == null
                        ? List.of()
                        : view.identifierCommentList().identifierComment().stream()
                                .map(column -> Words.identifier(column.identifier()))
                                .toList();
                yield create(name, queries -> alias(queries.query(view.query()), name, columns));
            }
            case CreateTempViewUsingContext view
            when view.GLOBAL() == null -> {
                String name = Words.identifier(view.tableIdentifier());
                Map<String, String> options = words.options(view.propertyList());
                Source source = new Source(
                        path(options, null),
                        format(view.tableProvider()),
                        TypeSyntax.columns(view.colTypeList()),
                        options);
                yield create(name, _ -> alias(dag.add(new Operator.Read(source), null), name, List.of()));
            }
            case DropViewContext drop -> {
                String name = Words.lowerCase(name(drop.identifierReference()));
                views.remove(name);
                yield name;
            }
            case CreateViewContext _, CreateTempViewUsingContext _ ->
                throw new PintailException(
                        ErrorCode.UNSUPPORTED, "Pintail has only temporary views: write CREATE TEMPORARY VIEW");
            default -> throw Grammar.unsupported(statement);
        };
    }

    private String create(String name, ToIntFunction<QuerySyntax> definition) {
        String key = Words.lowerCase(name);
        views.put(key, definition);
        return key;
    }

    private OptionalInt view(String name, Function<Token, @Nullable Origin> origins) {
        ToIntFunction<QuerySyntax> definition = views.get(name);
        if (definition == null) {
            return OptionalInt.empty();
        }
        Integer node = viewNodes.get(name);
        if (node == null) {
            if (!viewsBeingRead.add(name)) {
                throw new PintailException(ErrorCode.INVALID_QUERY, "The view " + name + " refers to itself");
            }
            node = dag.reading().operatorDepth().nested(() -> definition.applyAsInt(queries(origins)));
            viewNodes.put(name, node);
        }
        return OptionalInt.of(node);
    }

    private QuerySyntax queries(Function<Token, @Nullable Origin> origins) {
        // A position in an earlier statement would point at the wrong text.
        return new QuerySyntax(dag, words, name -> view(name, _ -> null), origins);
    }

    private String name(IdentifierReferenceContext reference) {
        return String.join(".", queries(origins).name(reference));
    }

    private int alias(int input, String name, List<String> columns) {
        return dag.add(new Operator.Alias(dag.add(new Operator.Standalone(input), null), name, columns), null);
    }

    /** The path, written out or else taken from among the options. */
    private String path(Map<String, String> options, @Nullable StringLitContext written) {
        String option = options.remove("path");
        if (written != null && option == null) {
            return words.string(written);
        }
        if (written != null || option == null) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "The statement needs exactly one path");
        }
        return option;
    }

    private static String format(TableProviderContext provider) {
        return Words.lowerCase(String.join(".", Words.identifiers(provider.multipartIdentifier().parts)));
    }
}
