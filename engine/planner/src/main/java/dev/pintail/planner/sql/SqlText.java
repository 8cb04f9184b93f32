package dev.pintail.planner.sql;

import dev.pintail.functions.SessionTime;
import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.SessionSettings;
import dev.pintail.protocol.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the SQL in a job's request: a whole statement, or the statements and expressions inside a DAG. */
public final class SqlText {
    /** The function that a list in parentheses calls. It differs from {@code struct} only in how it names a column. */
    public static final String ROW = "(,)";

    /** The function that stands for a lambda. Its arguments are the body, and then a column for each variable. */
    public static final String LAMBDA = "->";

    /** The function that has the value of its last argument, and shows in a column's name as its first. */
    public static final String RENAMED = "(as)";

    private SqlText() {}

    /** What the request asks for, with no SQL statement left in its DAG. */
    public static Statement of(JobRequest request, Evaluator evaluator) {
        if (request.dag() != null) {
            return expand(request.dag(), evaluator);
        }
        Map<String, Expression.Literal> parameters = new HashMap<>();
        request.parameters().forEach((name, value) -> parameters.put(name, LiteralSyntax.string(value)));
        Operator.Sql sql =
                new Operator.Sql(Objects.requireNonNull(request.sql()), request.definitions(), Map.of(), parameters);
        return expand(new Dag(Dag.VERSION, List.of(new Node(0, sql, null)), List.of(new Sink.Collect(0))), evaluator);
    }

    /** The expression that a call of {@code expr} holds as text, or else the expression itself. */
    public static Expression parsed(Expression expression) {
        if (!(expression instanceof Expression.Call call
                && call.function().equals("expr")
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Expression.Literal(DataType _, String text)
                && text != null)) {
            return expression;
        }
        return expression(text, new Reading(), call.origin());
    }

    /** Reads an expression that has no subquery, and places its mistakes at the origin. */
    static Expression expression(String text, Reading reading, @Nullable Origin origin) {
        ExpressionSyntax syntax = new ExpressionSyntax(
                reading,
                new Words(Map.of()),
                Bindings.NONE,
                subquery -> {
                    throw Grammar.unsupported(subquery);
                },
                _ -> origin);
        return syntax.named(Grammar.parse(text, reading, parser -> parser.singleExpression())
                .namedExpression());
    }

    /** A statement is read in the time zone that its own definitions give. */
    private static <T> T read(DagBuilder dag, Node node, Function<SqlFrontEnd, T> reader) {
        Operator.Sql sql = (Operator.Sql) node.operator();
        return SessionTime.current()
                .in(SessionSettings.of(sql.definitions()).timeZone())
                .during(() -> reader.apply(new SqlFrontEnd(dag, sql, node.origin())));
    }

    private static Statement expand(Dag given, Evaluator evaluator) {
        if (given.version() != Dag.VERSION) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "This service reads DAGs of version " + Dag.VERSION + ", not " + given.version());
        }
        DagBuilder dag = new DagBuilder(given, evaluator);
        Optional<Node> whole = given.nodes().stream()
                .filter(node -> node.operator() instanceof Operator.Sql
                        && given.sinks().equals(List.of(new Sink.Collect(node.id()))))
                .findFirst();
        for (Node node : given.nodes()) {
            if (!(node.operator() instanceof Operator.Sql)) {
                dag.keep(node);
            } else if (!whole.equals(Optional.of(node))) {
                dag.keep(new Node(
                        node.id(), new Operator.Standalone(read(dag, node, SqlFrontEnd::query)), node.origin()));
            }
        }
        return whole.map(node -> read(dag, node, SqlFrontEnd::statement))
                .orElseGet(() -> new Statement.Run(dag.build(given.sinks())));
    }
}
