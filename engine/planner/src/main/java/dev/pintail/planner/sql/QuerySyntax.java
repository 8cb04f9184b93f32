package dev.pintail.planner.sql;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Operator.SetOperator;
import dev.pintail.protocol.dag.Operator.SortKey;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CtesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromStmtContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault1Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.OperatorPipeStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryOrganizationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryPrimaryDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RegularQuerySpecificationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetOperationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SortItemContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubqueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads queries into DAG nodes, in the scope of some named queries. Here and in the readers of a query's clauses, a method that
 * adds a node returns its id.
 */
final class QuerySyntax {
    private final Session session;
    private final DagBuilder dag;

    private final Function<String, OptionalInt> namedQueries;
    private final Function<Token, @Nullable Origin> origins;
    private final ExpressionSyntax expressions;

    /** The named queries are the common table expressions in scope, by lower-case name. */
    QuerySyntax(
            Session session, Function<String, OptionalInt> namedQueries, Function<Token, @Nullable Origin> origins) {
        this.session = session;
        this.dag = session.dag();
        this.namedQueries = namedQueries;
        this.origins = origins;
        this.expressions = new ExpressionSyntax(dag.reading(), session.words(), this::query, origins);
    }

    /** This scope with common table expressions added, each of which sees those before it. */
    QuerySyntax with(@Nullable CtesContext ctes) {
        if (ctes == null) {
            return this;
        }
        if (ctes.RECURSIVE() != null) {
            throw Grammar.unsupported(ctes);
        }
        Map<String, OptionalInt> defined = new HashMap<>();
        QuerySyntax scope = new QuerySyntax(
                session, name -> defined.containsKey(name) ? defined.get(name) : namedQueries.apply(name), origins);
        for (NamedQueryContext cte : ctes.namedQuery()) {
            String name = Words.identifier(cte.name);
            int node = add(
                    new Operator.Alias(
                            add(new Operator.Standalone(scope.query(cte.query())), cte),
                            name,
                            Words.identifiers(cte.columnAliases)),
                    cte);
            dag.unread().add(node);
            if (defined.put(Words.lowerCase(name), OptionalInt.of(node)) != null) {
                throw new PintailException(ErrorCode.AMBIGUOUS_NAME, "WITH defines " + name + " twice")
                        .at(origins.apply(cte.getStart()));
            }
        }
        return scope;
    }

    int query(QueryContext query) {
        int earlier = dag.unread().isEmpty() ? -1 : dag.unread().last();
        QuerySyntax scope = with(query.ctes());
        int node = scope.organise(scope.term(query.queryTerm()), query.queryOrganization());
        Set<Integer> unread = dag.unread().tailSet(earlier, false);
        List<Integer> unused = List.copyOf(unread);
        unread.clear();
        return unused.isEmpty() ? node : add(new Operator.Checked(node, unused), query);
    }

    int organise(int input, QueryOrganizationContext clauses) {
        if (clauses.CLUSTER() != null || clauses.DISTRIBUTE() != null || clauses.SORT() != null) {
            throw Grammar.unsupported(clauses);
        }

        int sorted = clauses.order.isEmpty()
                ? input
                : add(
                        new Operator.Sort(
                                input, clauses.order.stream().map(this::sortKey).toList()),
                        clauses);
        return clauses.limit == null && clauses.offset == null
                ? sorted
                : add(new Operator.Limit(sorted, optional(clauses.limit), optional(clauses.offset)), clauses);
    }

    private SortKey sortKey(SortItemContext item) {
        return ExpressionSyntax.sortKey(item, expressions.key(item.expression()));
    }

    int term(ParserRuleContext term) {
        return switch (term) {
            case QueryTermDefaultContext plain -> term(plain.queryPrimary());
            case QueryPrimaryDefaultContext plain -> term(plain.querySpecification());
            case RegularQuerySpecificationContext select -> new SelectSyntax(this).select(select);
            case SubqueryContext nested -> query(nested.query());
            case TableContext table -> tables().table(table.identifierReference());
            case InlineTableDefault1Context inline -> tables().values(inline.inlineTable());
            case FromStmtContext from -> new PipeSyntax(this).from(from.fromStatement());
            case OperatorPipeStatementContext pipe ->
                new PipeSyntax(this)
                        .apply(
                                dag.reading().operatorDepth().nested(() -> term(pipe.left)),
                                pipe.operatorPipeRightSide());
            case SetOperationContext set -> {
                SetOperator operator = set.UNION() != null
                        ? SetOperator.UNION
                        : set.INTERSECT() != null ? SetOperator.INTERSECT : SetOperator.EXCEPT;
                boolean all = set.setQuantifier() != null && set.setQuantifier().ALL() != null;
                int left = dag.reading().operatorDepth().nested(() -> term(set.left));
                yield add(new Operator.SetOperation(left, term(set.right), operator, all), set);
            }
            default -> throw Grammar.unsupported(term);
        };
    }

    @Nullable
    Expression optional(@Nullable ParserRuleContext syntax) {
        return syntax == null ? null : expressions.read(syntax);
    }

    int add(Operator operator, ParserRuleContext syntax) {
        return dag.add(operator, origin(syntax));
    }

    /** The parts of a name, written out or given as {@code IDENTIFIER(string)}. */
    List<String> name(IdentifierReferenceContext reference) {
        return tables().name(reference);
    }

    @Nullable
    Origin origin(ParserRuleContext syntax) {
        return origins.apply(syntax.getStart());
    }

    /** The common table expression of this name, which now counts as read. */
    OptionalInt named(String name) {
        OptionalInt named = namedQueries.apply(Words.lowerCase(name));
        named.ifPresent(dag.unread()::remove);
        return named;
    }

    Session session() {
        return session;
    }

    ExpressionSyntax expressions() {
        return expressions;
    }

    FromSyntax from() {
        return new FromSyntax(this);
    }

    TableSyntax tables() {
        return new TableSyntax(this);
    }

    ReshapingSyntax reshaping() {
        return new ReshapingSyntax(expressions);
    }
}
