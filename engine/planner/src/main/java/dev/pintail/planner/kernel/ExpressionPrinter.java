package dev.pintail.planner.kernel;

import dev.pintail.functions.Term;
import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Prints scalar expressions. Functions print themselves; what is left is comparison and logic. */
final class ExpressionPrinter {
    private final List<Term> columns;

    ExpressionPrinter(List<Term> columns) {
        this.columns = columns;
    }

    List<Term> print(List<RexNode> expressions) {
        return expressions.stream().map(this::print).toList();
    }

    Term print(RexNode expression) {
        if (expression instanceof RexInputRef column) {
            return columns.get(column.getIndex());
        }
        if (!(expression instanceof RexCall call)) {
            // Calcite's only literals here are the empty conjunction and the empty disjunction.
            return Term.of(Boolean.toString(RexLiteral.booleanValue(expression)), Primitive.BOOLEAN);
        }
        List<Term> operands = print(call.getOperands());
        if (call.getOperator() instanceof FunctionOperator function) {
            return function.call().translation().translate(operands);
        }
        if (call.isA(SqlKind.CASE)) {
            return when(operands);
        }
        String operator = call.getOperator().getName();
        String sql = switch (call.getOperator().getSyntax()) {
            case PREFIX -> operator + " " + operands.getFirst().sql();
            case POSTFIX -> operands.getFirst().sql() + " " + operator;
            default -> operands.stream().map(Term::sql).collect(Collectors.joining(" " + operator + " "));
        };
        return Term.of("(" + sql + ")", Primitive.BOOLEAN);
    }

    private static Term when(List<Term> operands) {
        StringBuilder sql = new StringBuilder("CASE");
        int digits = operands.getLast().digits();
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            sql.append(" WHEN ")
                    .append(operands.get(i).sql())
                    .append(" THEN ")
                    .append(operands.get(i + 1).sql());
            digits = Math.max(digits, operands.get(i + 1).digits());
        }
        return new Term(sql + " ELSE " + operands.getLast().sql() + " END", digits);
    }
}
