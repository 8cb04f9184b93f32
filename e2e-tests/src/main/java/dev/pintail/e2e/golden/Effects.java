package dev.pintail.e2e.golden;

import dev.pintail.e2e.golden.Effect.Space;
import dev.pintail.e2e.golden.Effect.Thing;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a statement's {@link Effect}. Pintail's parser cannot, since these matter most when it refuses the statement. */
final class Effects {
    private static final String NAME = "(?:identifier ?\\( ?)?(?:[`'\"]?\\w+[`'\"]?\\.)*[`'\"]?(?<name>\\w+)";
    private static final String KIND = "(?<kind>view|table|schema|database|namespace|function|variable)";

    private static final Pattern COMMENT = Pattern.compile("--.*|(?s:/\\*.*?\\*/)");
    private static final Pattern CREATE =
            Pattern.compile("(?:create|replace) (?:or replace )?(?:global |external )?(?<temporary>temp(?:orary)? )?"
                    + KIND + " (?:if not exists )?" + NAME);
    private static final Pattern DECLARE = Pattern.compile("declare (?:or replace )?(?:var(?:iable)? )?" + NAME);
    private static final Pattern DROP = Pattern.compile("drop (?:temp(?:orary)? )?" + KIND + " (?:if exists )?" + NAME);
    private static final Pattern ASSIGN = Pattern.compile("set var(?:iable)? \\(?" + NAME);
    private static final Pattern ALTER_SCHEMA =
            Pattern.compile("(?:alter|comment on) (?:schema|database|namespace) " + NAME);
    private static final Pattern SET = Pattern.compile("set (?<key>[\\w.:]+) ?= ?(?<value>.*)");
    private static final Pattern SET_ZONE = Pattern.compile("set time zone (?<value>.*)");
    private static final Pattern RESET = Pattern.compile("reset (?<key>[\\w.]+)");
    private static final Pattern USE = Pattern.compile("use (?:(?:schema|database|namespace) )?(?<value>.*)");
    private static final Pattern CHANGE =
            Pattern.compile("(?:\\binsert (?:into|overwrite)(?: table)?|^delete from|^update"
                    + "|^merge into|^(?:alter|truncate|analyze|cache|comment on) (?:table|view)|\\brename to) " + NAME);

    private Effects() {}

    static Effect read(String sql) {
        String text = COMMENT.matcher(sql)
                .replaceAll(" ")
                .strip()
                .replaceAll("\\s+", " ")
                .toLowerCase(Locale.ROOT);
        return start(CREATE, text)
                .<Effect>map(create -> new Effect.Creation(created(create)))
                .or(() -> start(DECLARE, text).map(declare -> new Effect.Creation(variable(declare))))
                .or(() -> start(DROP, text).map(drop -> new Effect.Removal(dropped(drop))))
                .or(() -> start(ASSIGN, text).map(assign -> new Effect.Change(List.of(variable(assign)))))
                .or(() -> start(ALTER_SCHEMA, text)
                        .map(alter -> new Effect.Change(List.of(new Thing(Space.SCHEMA, alter.group("name"))))))
                .or(() -> start(SET, text).map(set -> new Effect.Setting(set.group("key"), set.group("value"))))
                .or(() -> start(SET_ZONE, text)
                        .map(set -> new Effect.Setting("spark.sql.session.timezone", set.group("value"))))
                .or(() -> start(RESET, text).map(reset -> new Effect.Setting(reset.group("key"), null)))
                .or(() -> start(USE, text).map(use -> new Effect.Setting("use", use.group("value"))))
                .orElseGet(() -> changes(text));
    }

    private static Optional<Matcher> start(Pattern pattern, String text) {
        return Optional.of(pattern.matcher(text)).filter(Matcher::lookingAt);
    }

    private static Effect changes(String text) {
        List<Thing> things = CHANGE.matcher(text)
                .results()
                .map(change -> new Thing(Space.TABLE, change.group(1)))
                .toList();
        return things.isEmpty() ? new Effect.None() : new Effect.Change(things);
    }

    private static Thing created(Matcher create) {
        Space space = space(create);
        boolean temporary = space == Space.TABLE && create.group("temporary") != null;
        return new Thing(temporary ? Space.TEMPORARY_VIEW : space, create.group("name"));
    }

    private static List<Thing> dropped(Matcher drop) {
        Thing named = new Thing(space(drop), drop.group("name"));
        return named.space() == Space.TABLE
                ? List.of(new Thing(Space.TEMPORARY_VIEW, named.name()), named)
                : List.of(named);
    }

    private static Thing variable(Matcher statement) {
        return new Thing(Space.VARIABLE, statement.group("name"));
    }

    private static Space space(Matcher statement) {
        return switch (statement.group("kind")) {
            case "view", "table" -> Space.TABLE;
            case "function" -> Space.FUNCTION;
            case "variable" -> Space.VARIABLE;
            default -> Space.SCHEMA;
        };
    }
}
