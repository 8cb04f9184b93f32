package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wherever a file is cut, each record is read once and whole. */
class CsvSplitsTest extends Harness {
    /** The third alphabet makes text that is valid CSV whether or not it is taken to be in quotes. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {"1; ab,~\"; \"", "2; a,~\"\\; \\", "3; ~; \""})
    void quotedLineBreaksSurviveAnyCuts(long seed, String alphabet, String escape) {
        Random random = new Random(seed);
        List<String> values = Stream.generate(() -> random.ints(1 + random.nextInt(200), 0, alphabet.length())
                        .mapToObj(index -> alphabet.substring(index, index + 1).replace('~', '\n'))
                        .collect(Collectors.joining()))
                .limit(1_500)
                .toList();
        String ending = seed == 1 ? "\r\n" : "\n";
        Table table = table(new Source(
                file(
                        "part-0.csv",
                        values.stream()
                                .map(value ->
                                        '"' + value.replace("\\", "\\\\").replace("\"", escape + '"') + '"' + ending)
                                .collect(Collectors.joining())),
                "csv",
                fields("s:string"),
                Map.of("escape", escape)));
        Split whole = table.splits(List.of()).getFirst();
        long[] cuts = LongStream.concat(LongStream.of(0, whole.to()), random.longs(40, 1, whole.to()))
                .distinct()
                .sorted()
                .toArray();
        // Neighbours would be joined, so each task takes every other piece.
        List<String> read = IntStream.range(0, 2)
                .mapToObj(task -> IntStream.range(1, cuts.length)
                        .filter(piece -> piece % 2 == task)
                        .mapToObj(piece -> Splits.of(
                                Splits.file(whole),
                                cuts[piece - 1],
                                cuts[piece],
                                new DataSize(cuts[piece] - cuts[piece - 1])))
                        .toList())
                .flatMap(splits -> rows(table, splits, "FROM input0").stream())
                .toList();
        assertThat(read.stream().sorted()).isEqualTo(values.stream().sorted().toList());
    }

    /** A quote after part of a separator is text, so it must not join its line to the next. */
    @ParameterizedTest
    @CsvSource({"||, |", "||, x|", "<=>, x<=", "<=>, x>", "::|, x:|"})
    void partOfASeparatorStartsNoField(String separator, String part) {
        String text = "1~" + part + "\"a\n2~b\"\n3~\"c\nd\"\n4~e\n";
        Table table = table(new Source(
                file("a.csv", text.replace("~", separator)),
                "csv",
                fields("n:int,s:string"),
                Map.of("sep", separator, "mode", "PERMISSIVE")));
        Split whole = table.splits(List.of()).getFirst();
        for (long cut = 1; cut < whole.to(); cut += 3) {
            assertThat(Stream.of(
                                    Splits.of(Splits.file(whole), 0, cut, new DataSize(cut)),
                                    Splits.of(Splits.file(whole), cut, whole.to(), new DataSize(whole.to() - cut)))
                            .flatMap(split -> rows(table, List.of(split), "FROM input0").stream()))
                    .containsExactly("1|" + part + "\"a", "2|b\"", "3|c\nd", "4|e");
        }
    }

    @Test
    void aLongSeparatorLeavesTheLastFieldAsItIs() {
        Table table = table(new Source(
                file("a.csv", "1||\n2||\"\"\n3||a|\n4||\"a||\"\n5||\"open\n6||f\n"),
                "csv",
                fields("n:int,s:string"),
                Map.of("sep", "||", "mode", "PERMISSIVE")));
        assertThat(rows(table)).containsExactly("1|null", "2|null", "3|a|", "4|a||", "5|open", "6|f");
    }

    @Test
    void aCutFarFromAnyQuoteIsPlacedRight() {
        String lines = "1,x\n".repeat(300_000);
        Table table = table(new Source(
                file("a.csv", lines + lines + "2,\"" + lines + "\"\n3,y\n"),
                "csv",
                fields("n:int,s:string"),
                Map.of()));
        Split whole = table.splits(List.of()).getFirst();
        for (long cut : List.of(2_300_001L, 3_500_001L)) {
            assertThat(Stream.of(
                                    Splits.of(Splits.file(whole), 0, cut, new DataSize(cut)),
                                    Splits.of(Splits.file(whole), cut, whole.to(), new DataSize(whole.to() - cut)))
                            .mapToLong(split -> Long.parseLong(rows(table, List.of(split), "SELECT sum(c0) FROM input0")
                                    .getFirst()))
                            .sum())
                    .isEqualTo(600_005);
        }
    }
}
