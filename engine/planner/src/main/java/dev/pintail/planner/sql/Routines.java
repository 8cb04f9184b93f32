package dev.pintail.planner.sql;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateUserDefinedFunctionContext;

/** The SQL functions that a session can call. Each is parsed, and its body is read, only if a statement calls it. */
final class Routines {
    private static final String CREATE = "CREATE OR REPLACE TEMPORARY FUNCTION ";
    private static final String DROP = "DROP TEMPORARY FUNCTION ";
    private static final Pattern HEAD = Pattern.compile("(?<verb>" + CREATE + "|" + DROP + ")" + Spelling.QUOTED_NAME);

    private final Session session;
    private final Map<String, String> temporary = new HashMap<>();
    private final Map<List<String>, Optional<Routine>> found = new HashMap<>();
    private final Map<List<String>, Expression> values = new HashMap<>();
    private final Map<List<String>, Integer> rows = new HashMap<>();
    private final Set<List<String>> beingRead = new HashSet<>();

    Routines(Session session) {
        this.session = session;
    }

    static String creation(String name, CreateUserDefinedFunctionContext create) {
        return CREATE + Spelling.name(name) + Grammar.text(create.LEFT_PAREN(0).getSymbol(), create.getStop());
    }

    static String removal(String name) {
        return DROP + Spelling.name(name);
    }

    /** Makes a definition hold, if it is one of those above. */
    boolean note(String definition) {
        Matcher head = HEAD.matcher(definition);
        if (!head.lookingAt()) {
            return false;
        }
        temporary.compute(
                Words.lowerCase(Spelling.nameIn(head)),
                (_, _) -> head.group("verb").equals(CREATE) ? definition : null);
        return true;
    }

    boolean isTemporary(String name) {
        return temporary.containsKey(Words.lowerCase(name));
    }

    /** The function of this name. As in Spark, a built-in function comes first, and a temporary one next. */
    Optional<Routine> find(List<String> name) {
        return found.computeIfAbsent(
                name.stream().map(Words::lowerCase).toList(),
                key -> lookUp(key)
                        .filter(_ -> key.size() > 1
                                || !(key.getFirst().equals("range")
                                        || session.dag().isBuiltIn(key.getFirst()))));
    }

    Expression value(Routine routine) {
        return once(values, routine, routine::value);
    }

    int rows(Routine routine) {
        return once(rows, routine, routine::rows);
    }

    private Optional<Routine> lookUp(List<String> name) {
        return SessionNames.local(name)
                .map(temporary::get)
                .map(definition ->
                        new Routine(List.of(name.getLast()), parse(definition), session.definitionQueries()));
    }

    private CreateUserDefinedFunctionContext parse(String definition) {
        if (session.parse(definition).statement() instanceof CreateUserDefinedFunctionContext create) {
            RoutineRules.checkSignature(create);
            return create;
        }
        throw new PintailException(
                ErrorCode.INVALID_REQUEST, "A function's definition is not one that the service gave");
    }

    /** Reads a part of a function, which must not lead back to the function. */
    <T> T inside(Routine routine, Supplier<T> part) {
        if (!beingRead.add(routine.name())) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "The function " + routine.fullName() + " calls itself");
        }
        T result = session.dag().reading().operatorDepth().nested(part);
        beingRead.remove(routine.name());
        return result;
    }

    private <T> T once(Map<List<String>, T> bodies, Routine routine, Supplier<T> reader) {
        T body = bodies.get(routine.name());
        if (body == null) {
            body = inside(routine, reader);
            bodies.put(routine.name(), body);
        }
        return body;
    }
}
