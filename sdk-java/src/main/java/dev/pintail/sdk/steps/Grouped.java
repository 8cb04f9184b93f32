package dev.pintail.sdk.steps;

import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.VectorReader;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** As {@link Flow#groups} says. */
final class Grouped<K extends @Nullable Object, P> extends Flow<P> {
    /** A function may hold a few chunks of each side at once, as in nested loops. */
    private static final double CHUNK_SHARE = 0.25;

    private final List<Encoder<?>> encoders;
    private final int sides;
    private final Keyed.Maker<K, List<List<?>>, P> maker;

    /** One of a group's values, with the heap that it fills. */
    private record Member(int side, @Nullable Object value, long size) {}

    Grouped(List<Encoder<?>> encoders, Keyed.Maker<K, List<List<?>>, P> maker) {
        this.encoders = encoders;
        this.sides = encoders.size();
        this.maker = maker;
    }

    @Override
    Pump open(Task task, Receiver<P> receiver) {
        DataSize chunk = task.context().memory().times(CHUNK_SHARE / sides);
        return new Runs<K, Member, GroupBuilder[], P>(receiver) {
            @Override
            GroupBuilder[] start(Member member) {
                GroupBuilder[] group = new GroupBuilder[sides];
                Arrays.setAll(group, side -> new GroupBuilder(task.context(), chunk));
                return add(group, member);
            }

            @Override
            GroupBuilder[] add(GroupBuilder[] group, Member member) {
                group[member.side()].add(member.value(), member.size());
                return group;
            }

            @Override
            P finish(K key, GroupBuilder[] group) {
                List<List<?>> values = new ArrayList<>(sides);
                for (GroupBuilder side : group) {
                    values.add(side.build());
                }
                return maker.make(key, values);
            }
        }.over(new Decoded<>(this::members), task);
    }

    private IntFunction<Entry<K, Member>> members(Batch batch, int firstColumn) {
        IntFunction<K> keys = Encoders.<K>taggedKey().reader(batch, firstColumn);
        List<VectorReader> columns = VectorReader.of(batch.columns().subList(firstColumn + 1, firstColumn + 1 + sides));
        List<IntFunction<?>> values = new ArrayList<>();
        for (int side = 0; side < sides; side++) {
            values.add(encoders.get(side).reader(batch, firstColumn + 1 + side));
        }
        return row -> {
            int side = 0;
            while (columns.get(side).isNull(row)) {
                side++;
            }
            VectorReader column = columns.get(side);
            Object value = values.get(side).apply(row);
            long size = HeapSize.of(value, column.end(row) - column.start(row));
            return new Entry<>(keys.apply(row), new Member(side, value, size));
        };
    }
}
