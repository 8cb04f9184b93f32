package dev.pintail.planner.sql;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AggregationClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingAnalyticsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingElementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingSetContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RegularQuerySpecificationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SelectClauseContext;
import org.jspecify.annotations.Nullable;

/** Reads one SELECT, from its list of columns to its QUALIFY. */
record SelectSyntax(QuerySyntax scope) {
    int select(RegularQuerySpecificationContext select) {

        int input = select.fromClause() == null
                ? scope.add(new Operator.Values(List.of(List.of())), select)
                : scope.from().from(select.fromClause());
        input = scope.from().lateralViews(input, select.lateralView());
        if (select.whereClause() != null) {
            Expression condition = scope.expressions().read(select.whereClause().booleanExpression());
            input = scope.add(new Operator.Filter(input, condition), select.whereClause());
        }
        SelectClauseContext clause = select.selectClause();
        List<Expression> outputs = clause.namedExpressionSeq().namedExpression().stream()
                .map(scope.expressions()::named)
                .toList();
        Expression having = select.havingClause() == null
                ? null
                : scope.optional(select.havingClause().booleanExpression());
        Expression qualify = select.qualifyClause() == null
                ? null
                : scope.optional(select.qualifyClause().booleanExpression());
        int node = scope.add(
                new Operator.Select(input, outputs, groupBy(select.aggregationClause()), having, qualify), select);
        boolean distinct =
                clause.setQuantifier() != null && clause.setQuantifier().DISTINCT() != null;
        return distinct ? scope.add(new Operator.Distinct(node), select) : node;
    }

    List<Expression> groupBy(@Nullable AggregationClauseContext clause) {
        if (clause == null) {
            return List.of();
        }
        if (!clause.groupingSet().isEmpty()) {
            return List.of(groupingSets(clause.groupingSet()));
        }
        List<Expression> keys = clause.groupByClause().isEmpty()
                ? clause.namedExpression().stream()
                        .map(key -> scope.expressions().key(key.expression()))
                        .toList()
                : clause.groupByClause().stream()
                        .map(key -> key.expression() == null
                                ? analytics(key.groupingAnalytics())
                                : scope.expressions().key(key.expression()))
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
                        .at(scope.origin(analytics));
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
                .map(set ->
                        set.expression().stream().map(scope.expressions()::key).toList())
                .toList());
    }
}
