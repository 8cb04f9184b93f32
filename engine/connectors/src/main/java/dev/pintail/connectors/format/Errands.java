package dev.pintail.connectors.format;

import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Has executors do what the control plane must not, such as connecting to a user's database. An errand is a scan that
 * gives one line of text for each of its splits. Like any task, it may run more than once.
 */
public final class Errands {
    private static final String NAME = "errand";
    private static final List<Field> REPLY = List.of(new Field(KernelSql.column(0), Primitive.STRING));

    private Errands() {}

    /** Has a format's {@link SourceFormat#scan} run an errand, and returns the replies in the order of the splits. */
    public static List<String> run(
            Probe probe, String format, String name, Map<String, String> options, List<List<Split>> tasks) {
        Map<String, String> named = new TreeMap<>(options);
        named.put(NAME, name);
        Fragment fragment = new Fragment(
                "SELECT * FROM " + KernelSql.input(0),
                List.of(new Input.FromTable(new Scan(format, named, REPLY, List.of(0)))),
                REPLY,
                new Output.Answer(),
                true);
        List<Slice> slices = tasks.stream()
                .map(splits -> new Slice(List.of(new Portion.Splits(splits))))
                .toList();
        return probe.run(fragment, slices).stream()
                .map(row -> Objects.requireNonNull(row.getFirst()))
                .toList();
    }

    /** The name of the errand that a scan is, if it is one. */
    public static Optional<String> of(Scan scan) {
        return Optional.ofNullable(scan.options().get(NAME));
    }

    /** Takes the work for one split, and the way to cut it short from another thread. */
    public static RowReader reply(Supplier<String> work, Runnable cancel) {
        return new RowReader() {
            private boolean done;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (done) {
                    return null;
                }
                done = true;
                return new Object[] {work.get().getBytes(StandardCharsets.UTF_8)};
            }

            @Override
            public void cancel() {
                cancel.run();
            }

            @Override
            public void close() {}
        };
    }
}
