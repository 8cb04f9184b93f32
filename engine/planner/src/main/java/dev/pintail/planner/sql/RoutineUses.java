package dev.pintail.planner.sql;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SqlDataAccessContext;

/** Checks the tables and functions that a new function names. */
final class RoutineUses {
    private RoutineUses() {}

    /** One that says {@code CONTAINS SQL} reads no table, by itself or through the functions that it calls. */
    static void checkDataAccess(Routine routine) {
        if (access(routine).anyMatch(access -> access.CONTAINS() != null)
                && Streams.stream(Traverser.forGraph(RoutineUses::called).breadthFirst(routine))
                        .anyMatch(reached -> !tables(reached).isEmpty()
                                || access(reached).anyMatch(access -> access.READS() != null))) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "The function says CONTAINS SQL, but it reads a table or calls a function that READS SQL DATA");
        }
    }

    /** A permanent function names nothing that only this session has. */
    static void checkPermanent(Routine routine) {
        Session session = routine.queries().session();
        Stream.concat(
                        tables(routine).stream().filter(session.tables()::isTemporary),
                        called(routine).stream().map(Routine::name).filter(name -> name.size() == 1))
                .findFirst()
                .ifPresent(name -> {
                    throw new PintailException(
                            ErrorCode.INVALID_QUERY,
                            "A permanent function cannot use " + String.join(".", name) + ", which is temporary");
                });
    }

    private static Stream<SqlDataAccessContext> access(Routine routine) {
        return routine.syntax().routineCharacteristics().sqlDataAccess().stream();
    }

    private static List<List<String>> tables(Routine routine) {
        Set<List<String>> common = Grammar.within(routine.syntax(), NamedQueryContext.class)
                .map(query -> List.of(Words.lowerCase(Words.identifier(query.name))))
                .collect(Collectors.toSet());
        return Grammar.within(routine.syntax(), IdentifierReferenceContext.class)
                .filter(table -> !table.equals(routine.syntax().identifierReference()))
                .map(table -> routine.queries().tables().name(table).stream()
                        .map(Words::lowerCase)
                        .toList())
                .filter(name -> !common.contains(name))
                .toList();
    }

    private static List<Routine> called(Routine routine) {
        Session session = routine.queries().session();
        return Grammar.within(routine.syntax(), FunctionNameContext.class)
                .map(name -> session.bindings().function(name, routine.queries().expressions()))
                .flatMap(name -> session.routines().find(name).stream())
                .toList();
    }
}
