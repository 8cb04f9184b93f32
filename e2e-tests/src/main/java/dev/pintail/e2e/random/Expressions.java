package dev.pintail.e2e.random;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes typed expressions over some columns, from the templates in {@code templates.txt}. */
final class Expressions {
    private static final Pattern SLOT = Pattern.compile("\\{(\\w+)(!?)}");
    private static final List<Family> FAMILIES = List.of(Family.values());
    private static final List<Template> TEMPLATES = templates();

    private final Dice dice;
    private final List<Value> columns;

    /** The result is a family's name, or {@code same}. */
    private record Template(String kind, String result, String text) {}

    Expressions(Dice dice, List<Value> columns) {
        this.dice = dice;
        this.columns = columns;
    }

    Value column() {
        return dice.pick(columns);
    }

    /** Mostly of a family that a column has, so that it is seldom a constant. */
    Family family() {
        return dice.oneIn(4) ? dice.pick(FAMILIES) : column().family();
    }

    Value scalar(int depth) {
        return scalar(family(), depth);
    }

    Value scalar(Family family, int depth) {
        return depth == 0 || dice.oneIn(5) ? leaf(family) : call("scalar", family, depth);
    }

    String condition() {
        return call("scalar", Family.BOOLEAN, 2).sql();
    }

    /** A call that gives the same whatever the order of its rows, in a group or in a window. */
    Value aggregate() {
        return call("aggregate", dice.pick(List.of(family(), Family.BIGINT, column().family())), 2);
    }

    /** An aggregate that no window may have. */
    Value groupAggregate() {
        return call("grouped", Family.BIGINT, 2);
    }

    /** A window function that depends on the order of rows, without its {@code OVER}. */
    Value positional() {
        return call("positional", dice.oneIn(2) ? Family.INT : column().family(), 1);
    }

    private Value call(String kind, Family family, int depth) {
        Template template = dice.pick(TEMPLATES.stream()
                .filter(candidate -> candidate.kind().equals(kind))
                .filter(candidate -> candidate.result().equals("same") || Family.named(candidate.result()) == family)
                .toList());
        Family any = column().family();
        String sql = SLOT.matcher(template.text()).replaceAll(slot -> {
            Family wanted = switch (slot.group(1)) {
                case "same" -> family;
                case "any" -> any;
                default -> Family.named(slot.group(1));
            };
            Value argument = slot.group(2).isEmpty() ? scalar(wanted, depth - 1) : literal(wanted);
            return Matcher.quoteReplacement(argument.sql());
        });
        return new Value(kind.equals("scalar") ? "(" + sql + ")" : sql, family);
    }

    private Value leaf(Family family) {
        List<Value> matching =
                columns.stream().filter(column -> column.family() == family).toList();
        if (!matching.isEmpty() && !dice.oneIn(6)) {
            return dice.pick(matching);
        }
        return dice.oneIn(10) ? new Value("CAST(NULL AS " + family.type() + ")", family) : literal(family);
    }

    private Value literal(Family family) {
        String literal = dice.pick(family.literals());
        return new Value(literal.startsWith("-") ? "(" + literal + ")" : literal, family);
    }

    private static List<Template> templates() {
        try {
            return Resources.readLines(
                            Resources.getResource(Expressions.class, "templates.txt"), StandardCharsets.UTF_8)
                    .stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split(" +", 3))
                    .map(fields -> new Template(fields[0], fields[1], fields[2]))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
