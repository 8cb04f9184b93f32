package dev.pintail.controlplane.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ResultTest {
    @TempDir
    Path folder;

    @Test
    void everyFormatGivesThePartsInOrder() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 10; round++) {
            List<Path> files = new ArrayList<>();
            long rows = 0;
            for (int part = random.nextInt(4); part >= 0; part--) {
                long from = rows;
                rows += random.nextBoolean() ? 0 : random.nextInt(3000);
                files.add(ArrowFiles.numbers(folder.resolve("part" + part), from, rows));
            }
            Result result = ArrowFiles.result(new Outcome.Rows(ArrowFiles.NUMBERS, rows), files);
            List<Long> numbers = LongStream.range(0, rows).boxed().toList();

            assertThat(readArrow(write(result, ResultFormat.ARROW))).isEqualTo(numbers);
            assertThat(text(result, ResultFormat.CSV))
                    .isEqualTo(numbers.stream().map(n -> n + "\n").collect(Collectors.joining("", "n\n", "")));
            assertThat(text(result, ResultFormat.JSON))
                    .isEqualTo(numbers.stream().map(n -> "{\"n\":" + n + "}\n").collect(Collectors.joining()));
        }
    }

    @Test
    void anEmptyResultKeepsItsColumnsWhereTheFormatCan() throws IOException {
        Result result = ArrowFiles.result(
                new Outcome.Rows(ArrowFiles.NUMBERS, 0), List.of(ArrowFiles.numbers(folder.resolve("part"), 0, 0)));
        assertThat(readArrow(write(result, ResultFormat.ARROW))).isEmpty();
        assertThat(text(result, ResultFormat.CSV)).isEqualTo("n\n");
        assertThat(text(result, ResultFormat.JSON)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatIsCutShortIsAnError(ResultFormat format) throws IOException {
        Path file = ArrowFiles.numbers(folder.resolve("part"), 0, 2000);
        byte[] whole = Files.readAllBytes(file);
        int betweenBatches = (int) Files.size(ArrowFiles.numbers(folder.resolve("half"), 0, 1000)) - 8;
        Result result = ArrowFiles.result(new Outcome.Rows(ArrowFiles.NUMBERS, 2000), List.of(file));

        for (int length : List.of(0, 20, 1000, betweenBatches, whole.length - 100)) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> write(result, format))
                    .as("cut at %d", length)
                    .isInstanceOf(IOException.class);
        }
    }

    @Test
    void aTextIsOneRow() throws IOException {
        assertThat(text(Result.ofText("plan", "a\nb"), ResultFormat.JSON)).isEqualTo("{\"plan\":\"a\\nb\"}\n");
    }

    @Test
    void repeatedNamesTakeASuffixThatNoColumnHas() {
        List<Field> schema = Stream.of("a", "a", "a_2", "b", "a")
                .map(name -> new Field(name, Primitive.INT))
                .toList();
        assertThat(DistinctNames.of(schema)).containsExactly("a", "a_3", "a_2", "b", "a_4");
    }

    static String text(Result result, ResultFormat format) throws IOException {
        return new String(write(result, format), StandardCharsets.UTF_8);
    }

    private static byte[] write(Result result, ResultFormat format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        result.write(format, out);
        return out.toByteArray();
    }

    private static List<Long> readArrow(byte[] stream) throws IOException {
        List<Long> numbers = new ArrayList<>();
        try (BufferAllocator allocator = new RootAllocator();
                ArrowStreamReader reader = new ArrowStreamReader(new ByteArrayInputStream(stream), allocator)) {
            BigIntVector vector = (BigIntVector) reader.getVectorSchemaRoot().getVector("n");
            while (reader.loadNextBatch()) {
                IntStream.range(0, vector.getValueCount()).forEach(row -> numbers.add(vector.get(row)));
            }
        }
        return numbers;
    }
}
