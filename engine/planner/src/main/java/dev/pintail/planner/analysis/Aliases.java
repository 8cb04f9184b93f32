package dev.pintail.planner.analysis;

import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.stream.IntStream;

/** Gives a relation, and perhaps its columns, new names. */
final class Aliases {
    private Aliases() {}

    static Relation resolve(Relation input, Operator.Alias alias) {
        List<String> names = input.columnNames();
        if (!alias.columns().isEmpty() && alias.columns().size() != names.size()) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    alias.name() + " has " + names.size() + " columns, but is given "
                            + alias.columns().size() + " names");
        }
        List<Attribute> columns = input.names().visible();
        Relation renamed = Relation.of(
                input.visible(),
                IntStream.range(0, names.size())
                        .mapToObj(i -> columns.get(i)
                                .as(alias.name(), (alias.columns().isEmpty() ? names : alias.columns()).get(i)))
                        .toList());
        return alias.columns().isEmpty() ? renamed.withTwinsOf(columns, _ -> true) : renamed;
    }
}
