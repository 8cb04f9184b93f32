package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.type.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A way in which an operator names an earlier node, which must then be in the DAG that is sent. */
sealed interface Reference {
    boolean names(Lineage lineage);

    /** Whether what is named can be found through the lineage's inputs. */
    boolean looksPast(Lineage lineage);

    /** Whether the lineage's columns might include what is named. */
    default boolean mayBeWithin(Lineage lineage) {
        return Lineage.walk(List.of(lineage), this::looksPast).stream().anyMatch(this::names);
    }

    /** A column that was taken from a particular DataFrame. */
    record ToNode(int node, String column) implements Reference {
        @Override
        public boolean names(Lineage lineage) {
            return lineage.id() == node;
        }

        @Override
        public boolean looksPast(Lineage lineage) {
            return lineage.id() > node;
        }

        @Override
        public boolean mayBeWithin(Lineage lineage) {
            boolean lacksColumn = lineage.knownSchema()
                    .filter(schema -> schema.stream().map(Field::name).noneMatch(column::equalsIgnoreCase))
                    .isPresent();
            return !lacksColumn && Reference.super.mayBeWithin(lineage);
        }
    }

    /** A name before a dot, which may be an alias. */
    record ToAlias(String name) implements Reference {
        private static final Pattern IN_SQL = Pattern.compile("(?:(?<!\\w)(\\w++)|`((?:[^`]++|``)*+)`)\\s*+\\.");

        static Stream<Reference> inSql(String text) {
            return IN_SQL.matcher(text)
                    .results()
                    .map(match -> new ToAlias(
                            match.group(1) != null
                                    ? match.group(1)
                                    : match.group(2).replace("``", "`")));
        }

        @Override
        public boolean names(Lineage lineage) {
            return lineage.node().operator() instanceof Operator.Alias alias
                    && alias.name().equalsIgnoreCase(name);
        }

        @Override
        public boolean looksPast(Lineage lineage) {
            return !(lineage.node().operator() instanceof Operator.Alias);
        }
    }

    static Set<Reference> in(Operator operator) {
        Set<Reference> found = new HashSet<>();
        for (Expression next : Expressions.allIn(operator)) {
            if (next instanceof Expression.NodeColumn column) {
                found.add(new ToNode(column.node(), column.name()));
            } else if (next instanceof Expression.Column column && column.name().size() > 1) {
                found.add(new ToAlias(column.name().get(0)));
            } else if (next instanceof Expression.Star star && !star.qualifier().isEmpty()) {
                found.add(new ToAlias(star.qualifier().get(0)));
            } else {
                Expressions.sqlText(next).stream().flatMap(ToAlias::inSql).forEach(found::add);
            }
        }
        return found;
    }
}
