package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Lowering;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Turns a row into several: for {@code explode} and its kin, for grouping sets, and for samples. */
final class Generators {
    private static final Set<String> NAMES = Set.of("explode", "posexplode", "inline", "stack", "json_tuple");
    private static final String OUTER = "_outer";

    private static final int MAX_COPIES_ON_AVERAGE = 100;

    private Generators() {}

    static boolean isGenerator(String function) {
        return NAMES.contains(function.replace(OUTER, ""));
    }

    /** The input with the generator's columns after its own. Only those are named. */
    static Relation explode(String function, RelNode input, List<RexNode> arguments) {
        if (arguments.stream().anyMatch(PendingAggregate::occursIn)) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, "Pintail does not support " + function + " of an aggregate: use a subquery");
        }
        boolean explodes = function.contains("explode");
        RexNode source = explodes || function.startsWith("inline")
                ? Functions.exactly(1, function, arguments).getFirst()
                : Functions.call(function.replace(OUTER, ""), arguments);
        RelNode rows = Lowering.extend(input, List.of(source));
        RexNode values = Scalars.column(rows, Relations.width(input));
        UnaryOperator<String> lists = list ->
                function.endsWith(OUTER) ? "CASE WHEN len(" + list + ") > 0 THEN " + list + " ELSE [NULL] END" : list;
        Map<String, RexNode> columns = new LinkedHashMap<>();
        boolean isMap = Types.of(values) instanceof MapType;
        if (function.startsWith("pos")) {
            columns.put(
                    "pos",
                    unnest(
                            lists.apply(isMap ? "range(CAST(cardinality($0) AS BIGINT))" : "range(len($0))"),
                            values,
                            Primitive.INT));
        }
        switch (Types.of(values)) {
            case ArrayType array
            when explodes || array.element() instanceof StructType ->
                columns.put("col", unnest(lists.apply("$0"), values, array.element()));
            case MapType map
            when explodes -> {
                columns.put("key", unnest(lists.apply("map_keys($0)"), values, map.key()));
                columns.put("value", unnest(lists.apply("map_values($0)"), values, map.value()));
            }
            case DataType other ->
                throw new PintailException(
                        ErrorCode.TYPE_MISMATCH,
                        function
                                + (explodes ? " takes an array or a map, not " : " takes an array of structs, not ")
                                + other.typeName());
        }
        RelNode exploded = new Extended(rows, Extended.Kind.GENERATOR, List.copyOf(columns.values()));
        List<Attribute> added = new ArrayList<>();
        columns.keySet()
                .forEach(name -> added.add(
                        new Attribute("", name, Scalars.column(exploded, Relations.width(rows) + added.size()))));
        return new Relation(
                exploded, new Names(explodes ? added : fields(added.getFirst().value())));
    }

    private static List<Attribute> fields(RexNode row) {
        return ((StructType) Types.of(row))
                .fields().stream()
                        .map(field -> new Attribute("", field.name(), Functions.field(row, field.name())))
                        .toList();
    }

    /** Each row as many times as the count says, with the copy's number, from zero, after it. */
    static RelNode copies(RelNode input, RexNode count) {
        return new Extended(input, Extended.Kind.GENERATOR, List.of(unnest("range($0)", count, Primitive.INT)));
    }

    static RelNode sample(RelNode input, Operator.Sample sample) {
        double most = sample.withReplacement() ? MAX_COPIES_ON_AVERAGE : 1;
        if (!(sample.fraction() >= 0 && sample.fraction() <= most)) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "A sample's fraction must be from 0 to " + (int) most);
        }
        RexNode seed = Scalars.literal(Primitive.BIGINT, Long.toString(sample.seed()));
        RelNode drawn = new Extended(input, Extended.Kind.POSITION, List.of(Functions.call("rand", List.of(seed))));
        RexNode chance = Scalars.column(drawn, Relations.width(input));
        RelNode kept = sample.withReplacement()
                ? copies(drawn, poisson(chance, sample.fraction()))
                : Relations.filter(drawn, List.of(Functions.call("<", List.of(chance, number(sample.fraction())))));
        return Relations.project(kept, Scalars.columns(input));
    }

    /** The count whose Poisson distribution first covers the chance. */
    private static RexNode poisson(RexNode chance, double mean) {
        List<RexNode> operands = new ArrayList<>();
        double probability = Math.exp(-mean);
        int count = 0;
        for (double covered = probability; covered < 1 - 1e-12; covered += probability) {
            operands.add(Functions.call("<", List.of(chance, number(covered))));
            operands.add(Scalars.literal(Primitive.INT, Integer.toString(count)));
            probability *= mean / ++count;
        }
        operands.add(Scalars.literal(Primitive.INT, Integer.toString(count)));
        return operands.size() == 1 ? operands.getFirst() : Scalars.when(operands);
    }

    private static RexNode number(double value) {
        return Scalars.literal(Primitive.DOUBLE, Double.toString(value));
    }

    private static RexNode unnest(String list, RexNode operand, DataType type) {
        return Scalars.template("unnest", KernelSql.cast("unnest(" + list + ")", type), List.of(operand), type);
    }
}
