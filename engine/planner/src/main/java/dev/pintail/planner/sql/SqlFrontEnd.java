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
import org.antlr.v4.runtime.tree.TerminalNode;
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
public final class SqlFrontEnd {
    private final DagBuilder dag = new DagBuilder();
    private final Words words;

    /** As in Spark, a view is read anew by each statement, so it sees a later replacement of a view that it uses. */
    private final Map<String, ToIntFunction<QuerySyntax>> views = new HashMap<>();

    private final Map<String, Integer> viewNodes = new HashMap<>();
    private final Set<String> viewsBeingRead = new HashSet<>();

    private SqlFrontEnd(Map<String, String> parameters) {
        this.words = new Words(parameters);
    }

    public static Statement parse(String sql, List<String> definitions, Map<String, String> parameters) {
        SqlFrontEnd frontEnd = new SqlFrontEnd(parameters);
        definitions.forEach(definition -> frontEnd.define(statementOf(definition)));
        return frontEnd.read(statementOf(sql));
    }

    private static StatementContext statementOf(String sql) {
        SingleStatementContext parsed = Grammar.parse(sql);
        Grammar.refuseAny(parsed.setResetStatement());
        return parsed.statement();
    }

    private Statement read(StatementContext statement) {
        return switch (statement) {
            case ExplainContext explain -> {
                Grammar.refuseAny(explain.setResetStatement());
                yield new Statement.Explain(job(explain.statement()));
            }
            case CreateViewContext _, CreateTempViewUsingContext _ -> {
                int node = view(define(statement), Grammar::origin).orElseThrow();
                yield new Statement.Define(dag.build(new Sink.Collect(node)));
            }
            case DropViewContext _ -> {
                define(statement);
                yield new Statement.Drop();
            }
            default -> new Statement.Run(job(statement));
        };
    }

    private Dag job(StatementContext statement) {
        QuerySyntax queries = queries(Grammar::origin);
        if (statement instanceof StatementDefaultContext select) {
            return dag.build(new Sink.Collect(queries.query(select.query())));
        }
        if (statement instanceof DmlStatementContext dml
                && dml.dmlStatementNoWith() instanceof SingleInsertQueryContext insert) {
            if (insert.insertInto() instanceof InsertOverwriteDirContext directory && directory.LOCAL() == null) {
                Map<String, String> options = words.options(directory.options);
                String path = path(options, directory.path);
                int rows = queries.with(dml.ctes()).query(insert.query());
                return dag.build(new Sink.OverwriteDirectory(rows, path, format(directory.tableProvider()), options));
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
                String name = name(view.identifierReference());
                List<String> columns = view.identifierCommentList() == null
                        ? List.of()
                        : view.identifierCommentList().identifierComment().stream()
                                .map(column -> Words.identifier(column.identifier()))
                                .toList();
                yield create(name, view.REPLACE(), queries -> alias(queries.query(view.query()), name, columns));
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
                yield create(
                        name, view.REPLACE(), _ -> alias(dag.add(new Operator.Read(source), null), name, List.of()));
            }
            case DropViewContext drop -> {
                String name = Words.lowerCase(name(drop.identifierReference()));
                if (views.remove(name) == null && drop.EXISTS() == null) {
                    throw new PintailException(ErrorCode.UNKNOWN_TABLE, "There is no view " + name);
                }
                yield name;
            }
            case CreateViewContext _, CreateTempViewUsingContext _ ->
                throw new PintailException(
                        ErrorCode.UNSUPPORTED, "Pintail has only temporary views: write CREATE TEMPORARY VIEW");
            default -> throw Grammar.unsupported(statement);
        };
    }

    private String create(String name, @Nullable TerminalNode replace, ToIntFunction<QuerySyntax> definition) {
        String key = Words.lowerCase(name);
        if (views.put(key, definition) != null && replace == null) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY, "The view " + name + " exists already: write CREATE OR REPLACE");
        }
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
            node = definition.applyAsInt(queries(origins));
            viewNodes.put(name, node);
        }
        return OptionalInt.of(node);
    }

    private QuerySyntax queries(Function<Token, @Nullable Origin> origins) {
        // A position in an earlier statement would point at the wrong text.
        return new QuerySyntax(dag, words, name -> view(name, _ -> null), origins);
    }

    private String name(IdentifierReferenceContext reference) {
        return String.join(".", queries(Grammar::origin).name(reference));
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
