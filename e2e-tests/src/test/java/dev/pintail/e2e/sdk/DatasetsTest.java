package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.Dataset;
import dev.pintail.sdk.Pair;
import dev.pintail.sdk.PairDataset;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.function.Ordering;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The actions, and what random pipelines cannot check: orders, partitions and conversions. */
@EndToEnd
class DatasetsTest {
    private static final List<Integer> TEN = IntStream.range(0, 10).boxed().toList();

    private final Testbed testbed;
    private final Session session;

    record Address(String town, int floor) {}

    record Person(String name, long age, BigDecimal balance, DayOfWeek off, List<Address> homes) {}

    DatasetsTest(Testbed testbed) {
        this.testbed = testbed;
        this.session = testbed.session();
    }

    @Test
    void actionsFollowTheOrderOfThePartitions() {
        Dataset<Integer> numbers = session.parallelize(TEN, 3);

        assertThat(numbers.map(String::valueOf).reduce(String::concat)).isEqualTo("0123456789");
        assertThat(numbers.aggregate("|", (text, number) -> text + number, String::concat))
                .isEqualTo("||012|345|6789");
        assertThat(numbers.top(2, Ordering.by(number -> number * 7 % 10))).containsExactly(7, 4);
        assertThat(numbers.map(number -> number % 3).countByValue()).isEqualTo(Map.of(0, 4L, 1, 3L, 2, 3L));
        assertThat(numbers.flatMap(number -> Stream.generate(() -> number).iterator())
                        .take(3))
                .containsExactly(0, 0, 0);
    }

    @Test
    void emptyPartitionsCountAndAnEmptyDatasetHasNoMaximum() {
        Dataset<Integer> one = session.parallelize(List.of(1), 3);

        assertThat(one.getNumPartitions()).isEqualTo(3);
        assertThatThrownBy(() -> one.filter(number -> number > 1).max(Integer::compare))
                .isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void indexesFollowASort() {
        PairDataset<Integer, Long> indexed =
                session.parallelize(TEN, 3).sortBy(number -> number, false).zipWithIndex();

        assertThat(indexed.coalesce(1).collect())
                .isEqualTo(TEN.stream()
                        .map(index -> Pair.of(9 - index, (long) index))
                        .toList());
    }

    @Test
    void wordsAreCountedFromTextIntoText() throws IOException {
        Path folder = testbed.folder();
        Files.writeString(folder.resolve("in.txt"), "b a\n\nb é b\n");

        session.textFile(folder.resolve("in.txt").toString())
                .flatMapToPair(line -> Stream.of(line.split(" ", -1))
                        .map(word -> Pair.of(word, 1))
                        .iterator())
                .reduceByKey(Integer::sum)
                .sortByKey(true, 1)
                .saveAsTextFile(folder.resolve("out").toString());

        assertThat(session.textFile(folder.resolve("out").toString()).collect())
                .containsExactly("(,1)", "(a,1)", "(b,3)", "(é,1)");
    }

    @Test
    void columnsAndFieldsAreMatchedToRecordsByName() {
        Dataset<Person> people = session.sql("""
                        SELECT array(named_struct('floor', 2L, 'extra', true, 'town', 'Bath')) AS homes,
                            'MONDAY' AS off, 1.50 AS balance, 36 AS AGE, 'Ada' AS name, 0 AS unused""").as(Person.class);

        assertThat(people.filter(person -> person.age() > 0).collect())
                .containsExactly(new Person(
                        "Ada", 36, new BigDecimal("1.50"), DayOfWeek.MONDAY, List.of(new Address("Bath", 2))));
        assertThatThrownBy(
                        () -> session.sql("SELECT 'Bath' AS town, 1.5 AS floor").as(Address.class))
                .hasMessageContaining("'floor' is decimal(2,1)");
    }

    @Test
    void pairsBecomeColumnsThoughGenericsHideTheirTypes() {
        PairDataset<String, Iterable<Integer>> groups = session.parallelize(TEN).groupBy(number -> "k" + number % 2);

        assertThat(groups.toDF("parity", "numbers").schema())
                .containsExactly(
                        new Field("parity", Primitive.STRING), new Field("numbers", new ArrayType(Primitive.INT)));
    }
}
