package dev.pintail.planner.sql;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Operator.JoinType;
import dev.pintail.protocol.dag.Operator.SetOperator;
import dev.pintail.protocol.dag.Operator.SortKey;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AggregationClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CtesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionTableArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingAnalyticsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingElementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingSetContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault1Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault2Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinCriteriaContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinPostfixContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LateralViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PivotClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryOrganizationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryPrimaryDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RegularQuerySpecificationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationExtensionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SelectClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetOperationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SortItemContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubqueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableFunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableFunctionCallWithTrailingClausesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableValuedFunctionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TemporalTableIdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotClauseContext;
import org.jspecify.annotations.Nullable;

/** Reads queries into DAG nodes. Each method returns the id of the node that it added. */
final class QuerySyntax {
    private static final Set<String> FILE_FORMATS = Set.of("parquet", "csv", "json");

    private final DagBuilder dag;
    private final Words words;
    private final Function<String, OptionalInt> namedQueries;
    private final Function<Token, @Nullable Origin> origins;
    private final ExpressionSyntax expressions;
    private final ReshapingSyntax reshaping;

    /** The named queries are the views and common table expressions in scope, by lower-case name. */
    QuerySyntax(
            DagBuilder dag,
            Words words,
            Function<String, OptionalInt> namedQueries,
            Function<Token, @Nullable Origin> origins) {
        this.dag = dag;
        this.words = words;
        this.namedQueries = namedQueries;
        this.origins = origins;
        this.expressions = new ExpressionSyntax(dag.reading(), words, this::query, origins);
        this.reshaping = new ReshapingSyntax(expressions);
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
                dag, words, name -> defined.containsKey(name) ? defined.get(name) : namedQueries.apply(name), origins);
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

    private int organise(int input, QueryOrganizationContext clauses) {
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

    private int term(ParserRuleContext term) {
        return switch (term) {
            case QueryTermDefaultContext plain -> term(plain.queryPrimary());
            case QueryPrimaryDefaultContext plain -> term(plain.querySpecification());
            case RegularQuerySpecificationContext select -> select(select);
            case SubqueryContext nested -> query(nested.query());
            case TableContext table -> table(table.identifierReference());
            case InlineTableDefault1Context inline -> values(inline.inlineTable());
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

    private int select(RegularQuerySpecificationContext select) {

        int input = select.fromClause() == null
                ? add(new Operator.Values(List.of(List.of())), select)
                : from(select.fromClause());
        input = lateralViews(input, select.lateralView());
        if (select.whereClause() != null) {
            Expression condition = expressions.read(select.whereClause().booleanExpression());
            input = add(new Operator.Filter(input, condition), select.whereClause());
        }
        SelectClauseContext clause = select.selectClause();
        List<Expression> outputs = clause.namedExpressionSeq().namedExpression().stream()
                .map(expressions::named)
                .toList();
        Expression having = select.havingClause() == null
                ? null
                : optional(select.havingClause().booleanExpression());
        Expression qualify = select.qualifyClause() == null
                ? null
                : optional(select.qualifyClause().booleanExpression());
        int node =
                add(new Operator.Select(input, outputs, groupBy(select.aggregationClause()), having, qualify), select);
        boolean distinct =
                clause.setQuantifier() != null && clause.setQuantifier().DISTINCT() != null;
        return distinct ? add(new Operator.Distinct(node), select) : node;
    }

    private List<Expression> groupBy(@Nullable AggregationClauseContext clause) {
        if (clause == null) {
            return List.of();
        }
        if (!clause.groupingSet().isEmpty()) {
            return List.of(groupingSets(clause.groupingSet()));
        }
        List<Expression> keys = clause.groupByClause().isEmpty()
                ? clause.namedExpression().stream()
                        .map(key -> expressions.key(key.expression()))
                        .toList()
                : clause.groupByClause().stream()
                        .map(key -> key.expression() == null
                                ? analytics(key.groupingAnalytics())
                                : expressions.key(key.expression()))
                        .toList();
        return clause.kind == null
                ? keys
                : List.of(new Expression.Call(Words.lowerCase(clause.kind.getText()), keys, false, null, null));
    }

    private Expression analytics(GroupingAnalyticsContext analytics) {
        if (analytics.SETS() == null) {
            if (analytics.groupingSet().stream()
                    .anyMatch(set -> set.expression().isEmpty())) {
                throw new PintailException(ErrorCode.SYNTAX_ERROR, "ROLLUP and CUBE cannot hold an empty set")
                        .at(origins.apply(analytics.getStart()));
            }
            List<Expression> items = analytics.groupingSet().stream()
                    .map(set -> groupingSets(List.of(set)))
                    .toList();
            return new Expression.Call(analytics.ROLLUP() == null ? "cube" : "rollup", items, false, null, null);
        }
        analytics.groupingElement().forEach(element -> Grammar.refuseAny(element.groupingAnalytics()));
        return groupingSets(analytics.groupingElement().stream()
                .map(GroupingElementContext::groupingSet)
                .toList());
    }

    private Expression groupingSets(List<GroupingSetContext> sets) {
        return new Expression.GroupingSets(sets.stream()
                .map(set -> set.expression().stream().map(expressions::key).toList())
                .toList());
    }

    private int from(FromClauseContext from) {
        int node = relation(from.relation(0));
        // A comma binds like JOIN, so a later ON can use the tables before it.
        for (RelationContext next : from.relation().subList(1, from.relation().size())) {
            node = extensions(
                    next.LATERAL() == null
                            ? add(
                                    new Operator.Join(
                                            node,
                                            primary(next.relationPrimary()),
                                            JoinType.INNER,
                                            null,
                                            List.of(),
                                            false),
                                    next)
                            : lateral(node, next.relationPrimary(), JoinType.INNER, null),
                    next);
        }
        if (from.pivotClause() != null || from.unpivotClause() != null) {
            Grammar.refuseAny(from.lateralView(0), from.pivotClause() == null ? null : from.unpivotClause());
            return reshaped(node, from.pivotClause() == null ? from.unpivotClause() : from.pivotClause());
        }
        return lateralViews(node, from.lateralView());
    }

    private int lateralViews(int input, List<LateralViewContext> views) {
        int node = input;
        for (LateralViewContext view : views) {
            node = add(reshaping.lateralView(node, view), view);
        }
        return node;
    }

    private int relation(RelationContext relation) {
        return extensions(primary(relation.relationPrimary()), relation);
    }

    private int extensions(int first, RelationContext relation) {
        int node = first;
        for (RelationExtensionContext extension : relation.relationExtension()) {
            node = extension.joinRelation() == null
                    ? reshaped(node, extension.getChild(ParserRuleContext.class, 0))
                    : join(node, extension.joinRelation());
        }
        return node;
    }

    private int reshaped(int input, ParserRuleContext clause) {
        int node = add(
                switch (clause) {
                    case PivotClauseContext pivot -> reshaping.pivot(input, pivot);
                    case UnpivotClauseContext unpivot -> ReshapingSyntax.unpivot(input, unpivot);
                    default -> throw Grammar.unsupported(clause);
                },
                clause);
        ErrorCapturingIdentifierContext alias = clause.getRuleContext(ErrorCapturingIdentifierContext.class, 0);
        return alias == null ? node : add(new Operator.Alias(node, Words.identifier(alias), List.of()), alias);
    }

    private int join(int left, JoinRelationContext join) {
        Optional<JoinPostfixContext> postfix = Optional.ofNullable(join.joinPostfix());
        postfix.ifPresent(present -> Grammar.refuseAny(present.nearestByClause()));
        Optional<JoinCriteriaContext> criteria = postfix.map(JoinPostfixContext::joinCriteria);
        Expression condition =
                optional(criteria.map(JoinCriteriaContext::booleanExpression).orElse(null));
        List<String> using = Words.identifiers(
                criteria.map(JoinCriteriaContext::identifierList).orElse(null));
        if (join.ASOF() != null || (join.LATERAL() != null && (join.NATURAL() != null || !using.isEmpty()))) {
            throw Grammar.unsupported(join);
        }
        JoinType type = joinType(join.joinType());
        return join.LATERAL() == null
                ? add(
                        new Operator.Join(left, primary(join.right), type, condition, using, join.NATURAL() != null),
                        join)
                : lateral(left, join.right, type, condition);
    }

    private int lateral(int left, RelationPrimaryContext right, JoinType type, @Nullable Expression condition) {
        if (right instanceof AliasedQueryContext) {
            return add(new Operator.LateralJoin(left, primary(right), type, condition), right);
        }

        if (!(right instanceof TableValuedFunctionContext function) || type != JoinType.INNER) {
            throw Grammar.unsupported(right.getParent());
        }
        int rows = add(reshaping.tableFunction(left, function.tableFunctionCallWithTrailingClauses()), right);
        return condition == null ? rows : add(new Operator.Filter(rows, condition), right);
    }

    private static JoinType joinType(JoinTypeContext type) {
        return switch (Words.lowerCase(type.getText()).replace("outer", "")) {
            case "left" -> JoinType.LEFT;
            case "right" -> JoinType.RIGHT;
            case "full" -> JoinType.FULL;
            case "semi", "leftsemi" -> JoinType.SEMI;
            case "anti", "leftanti" -> JoinType.ANTI;
            default -> JoinType.INNER;
        };
    }

    private int primary(RelationPrimaryContext relation) {
        return switch (relation) {
            case TableNameContext table -> {
                TemporalTableIdentifierReferenceContext name = table.temporalTableIdentifierReference();
                Grammar.refuseAny(
                        table.temporalClause(), table.optionsClause(), table.sample(), table.watermarkClause());
                if (name.getChildCount() > 1) {
                    throw Grammar.unsupported(name);
                }
                yield alias(table(name.identifierReference()), table.tableAlias());
            }
            case AliasedQueryContext nested -> {
                Grammar.refuseAny(nested.sample(), nested.watermarkClause());
                int query = query(nested.query());
                yield nested.tableAlias().strictIdentifier() == null
                        ? add(new Operator.Alias(query, "", List.of()), nested)
                        : alias(query, nested.tableAlias());
            }
            case AliasedRelationContext nested -> {
                Grammar.refuseAny(nested.sample(), nested.watermarkClause());
                yield alias(relation(nested.relation()), nested.tableAlias());
            }
            case InlineTableDefault2Context inline -> values(inline.inlineTable());
            case TableValuedFunctionContext function -> {
                TableFunctionCallWithTrailingClausesContext call = function.tableFunctionCallWithTrailingClauses();
                Grammar.refuseAny(call.identifiedByClause(), call.watermarkClause());
                yield call.tableFunctionCall().funcName.getText().equalsIgnoreCase("range")
                        ? alias(range(call.tableFunctionCall()), call.tableAlias())
                        : add(reshaping.tableFunction(add(new Operator.Values(List.of(List.of())), call), call), call);
            }
            default -> throw Grammar.unsupported(relation);
        };
    }

    private int table(IdentifierReferenceContext reference) {
        List<String> parts = name(reference);
        String first = Words.lowerCase(parts.getFirst());
        if (parts.size() == 2 && FILE_FORMATS.contains(first)) {
            return add(new Operator.Read(new Source(parts.getLast(), first, List.of(), Map.of())), reference);
        }
        String name = String.join(".", parts);
        OptionalInt named = namedQueries.apply(Words.lowerCase(name));
        named.ifPresent(dag.unread()::remove);
        return named.orElseGet(() -> add(new Operator.NamedTable(name), reference));
    }

    /** The parts of a name, written out or given as {@code IDENTIFIER(string)}. */
    List<String> name(IdentifierReferenceContext reference) {
        if (reference.multipartIdentifier() != null) {
            return Words.identifiers(reference.multipartIdentifier().parts);
        }
        return List.of(constant(reference.expression()));
    }

    private int range(TableFunctionCallContext call) {
        List<FunctionTableArgumentContext> arguments = call.functionTableArgument();
        if (arguments.isEmpty() || arguments.size() > 4) {
            throw Grammar.unsupported(call);
        }
        // A fourth argument is Spark's number of partitions.
        List<String> names = arguments.size() == 1 ? List.of("end") : List.of("start", "end", "step");
        Map<String, String> options = new HashMap<>(Map.of("start", "0", "step", "1"));
        for (int i = 0; i < Math.min(names.size(), arguments.size()); i++) {
            FunctionArgumentContext argument = arguments.get(i).functionArgument();
            if (argument == null || argument.expression() == null) {
                throw Grammar.unsupported(call);
            }
            options.put(names.get(i), constant(argument.expression()));
        }
        return add(new Operator.Read(new Source("", "range", List.of(), options)), call);
    }

    private String constant(ExpressionContext syntax) {
        if (expressions.read(syntax) instanceof Expression.Literal literal && literal.value() != null) {
            return literal.value();
        }
        throw new PintailException(ErrorCode.UNSUPPORTED, "Only a literal or a parameter can stand here")
                .at(origins.apply(syntax.getStart()));
    }

    private int values(InlineTableContext table) {
        List<List<Expression>> rows = table.expression().stream()
                .map(expressions::read)
                .map(row -> ExpressionSyntax.fieldsOf(row))
                .map(row -> row.stream()
                        .map(value -> value instanceof Expression.Named named ? named.expression() : value)
                        .toList())
                .toList();
        return alias(add(new Operator.Values(rows), table), table.tableAlias());
    }

    private int alias(int input, TableAliasContext alias) {
        if (alias.strictIdentifier() == null) {
            return input;
        }
        String name = Words.identifier(alias.strictIdentifier());
        return add(new Operator.Alias(input, name, Words.identifiers(alias.identifierList())), alias);
    }

    private @Nullable Expression optional(@Nullable ParserRuleContext syntax) {
        return syntax == null ? null : expressions.read(syntax);
    }

    private int add(Operator operator, ParserRuleContext syntax) {
        return dag.add(operator, origins.apply(syntax.getStart()));
    }
}
