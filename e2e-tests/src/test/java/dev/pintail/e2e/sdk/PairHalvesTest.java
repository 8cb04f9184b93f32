package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.Pair;
import dev.pintail.sdk.PairDataset;
import dev.pintail.sdk.Session;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Each side of a join writes its own classes as the same small numbers, which whatever follows must still tell apart. */
@EndToEnd
class PairHalvesTest {
    private final PairDataset<Key, Apple> apples;
    private final PairDataset<Key, Pear> pears;

    record Key(int id) {}

    record Apple(int weight) {}

    record Pear(int weight) {}

    PairHalvesTest(Testbed testbed) {
        Session session = testbed.session();
        apples = session.parallelize(List.of(1, 2), 2).map(Apple::new).keyBy(apple -> new Key(apple.weight()));
        pears = session.parallelize(List.of(2, 3), 2).map(Pear::new).keyBy(pear -> new Key(pear.weight()));
    }

    @Test
    void anOuterJoinInPartitionsKeepsBothSidesKeysAndClasses() {
        var joined = apples.fullOuterJoin(pears, 3).checkpoint();

        assertThat(joined.keys().collect()).containsExactlyInAnyOrder(new Key(1), new Key(2), new Key(3));
        assertThat(joined.values().repartition(2).collect())
                .containsExactlyInAnyOrder(
                        new Pair<>(Optional.of(new Apple(1)), Optional.empty()),
                        new Pair<>(Optional.of(new Apple(2)), Optional.of(new Pear(2))),
                        new Pair<>(Optional.empty(), Optional.of(new Pear(3))));
        assertThat(apples.rightOuterJoin(pears, 3).keys().collect()).containsExactlyInAnyOrder(new Key(2), new Key(3));
    }

    @Test
    void halvesThatWereWrittenDifferentlyCanBeUnited() {
        var sorted = apples.sortByKey().values();
        var unmatched = apples.subtractByKey(pears, 2).values();
        var matched = pears.join(apples).values().map(Pair::value);

        assertThat(sorted.union(unmatched).union(matched).collect())
                .containsExactlyInAnyOrder(new Apple(1), new Apple(2), new Apple(1), new Apple(2));
    }
}
