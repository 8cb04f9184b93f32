package dev.pintail.planner.sql;

import dev.pintail.functions.SessionTime;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Source;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Decides what a name in {@code FROM} stands for, unless a common table expression has it. */
final class TableNames {
    private static final Set<String> FILE_FORMATS = Set.of("parquet", "orc", "avro", "csv", "json");

    private final DagBuilder dag;
    private final Supplier<QuerySyntax> definitionQueries;

    /** As in Spark, a view is read anew by each statement, so it sees a later replacement of a view that it uses. */
    private final Map<String, ToIntFunction<QuerySyntax>> views = new HashMap<>();

    private final Map<String, Integer> viewNodes = new HashMap<>();
    private final Set<String> viewsBeingRead = new HashSet<>();

    TableNames(DagBuilder dag, Supplier<QuerySyntax> definitionQueries) {
        this.dag = dag;
        this.definitionQueries = definitionQueries;
    }

    /** The node that has the rows of this name. */
    int read(List<String> name, @Nullable Origin origin) {
        String first = Words.lowerCase(name.getFirst());
        if (name.size() == 2 && FILE_FORMATS.contains(first)) {
            return dag.add(new Operator.Read(new Source(name.getLast(), first, List.of(), Map.of())), origin);
        }
        String view = TemporaryViews.nameOf(name);
        return hasView(view)
                ? view(view, definitionQueries.get())
                : dag.add(new Operator.NamedTable(String.join(".", name)), origin);
    }

    boolean hasView(String name) {
        return views.containsKey(Words.lowerCase(name));
    }

    /** Defines or replaces a temporary view, by how to add its nodes. */
    void defineView(String name, ToIntFunction<QuerySyntax> definition) {
        SessionTime defined = SessionTime.current();
        views.put(Words.lowerCase(name), queries -> defined.during(() -> definition.applyAsInt(queries)));
    }

    void dropView(String name) {
        views.remove(Words.lowerCase(name));
    }

    /** The node of a temporary view that exists. */
    int view(String name, QuerySyntax queries) {
        String key = Words.lowerCase(name);
        Integer node = viewNodes.get(key);
        if (node == null) {
            if (!viewsBeingRead.add(key)) {
                throw new PintailException(ErrorCode.INVALID_QUERY, "The view " + key + " refers to itself");
            }
            ToIntFunction<QuerySyntax> definition = Objects.requireNonNull(views.get(key));
            node = dag.reading().operatorDepth().nested(() -> definition.applyAsInt(queries));
            viewNodes.put(key, node);
        }
        return node;
    }

    /** The input under a view's name, cut off from the columns of any query that reads it. */
    int named(int input, String name, List<String> columns) {
        return dag.add(new Operator.Alias(dag.add(new Operator.Standalone(input), null), name, columns), null);
    }
}
