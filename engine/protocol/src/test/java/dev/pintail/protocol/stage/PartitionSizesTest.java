package dev.pintail.protocol.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionSizesTest {
    private final Random random = new Random(1);

    @Test
    void sizesOfAnyMagnitudeComeBackExactlyAndAddUp() {
        for (int bits = 0; bits <= 56; bits++) {
            long bound = 1L << bits;
            List<Product.PartitionSize> sizes = IntStream.range(0, random.nextInt(20))
                    .mapToObj(i ->
                            random.nextInt(3) == 0 ? size(0, 0) : size(random.nextLong(bound), random.nextLong(bound)))
                    .toList();
            int to = random.nextInt(sizes.size() + 1);
            int from = random.nextInt(to + 1);

            PartitionSizes read = Json.read(Json.write(new Product(1, sizes, List.of(), List.of())), Product.class)
                    .partitions();

            assertThat(read).containsExactlyElementsOf(sizes);
            long[] rows = new long[sizes.size()];
            long[] bytes = new long[sizes.size()];
            read.addTo(rows, bytes, 1);
            assertThat(IntStream.range(0, rows.length).mapToObj(i -> size(rows[i], bytes[i])))
                    .containsExactlyElementsOf(sizes);
            assertThat(read.rows(new Portion.Partitions(from, to)))
                    .isEqualTo(sizes.subList(from, to).stream()
                            .mapToLong(Product.PartitionSize::rows)
                            .sum());
            assertThat(read.total().bytes())
                    .isEqualTo(sizes.stream()
                            .mapToLong(each -> each.size().bytes())
                            .sum());
        }
    }

    @Test
    void likeSizesTakeFewBytesAndEmptyEndsNone() {
        assertThat(PartitionSizes.copyOf(IntStream.range(0, 9000)
                                .mapToObj(i -> size(200 + i % 100, 20_000 + i))
                                .toList())
                        .text())
                .hasSizeLessThan(9000 * 4);
        assertThat(PartitionSizes.copyOf(IntStream.range(0, 9000)
                                .mapToObj(i -> i == 77 ? size(5, 40) : size(0, 0))
                                .toList())
                        .text())
                .hasSizeLessThan(100);
    }

    @Test
    void textThatIsCutShortAndSizesBelowZeroAreRefused() {
        String text =
                PartitionSizes.copyOf(List.of(size(1, 2), size(300, 4000))).text();
        for (int length = 4; length < text.length(); length += 4) {
            String cut = text.substring(0, length);
            assertThatIllegalArgumentException().isThrownBy(() -> PartitionSizes.parse(cut));
        }
        assertThatIllegalArgumentException().isThrownBy(() -> PartitionSizes.copyOf(List.of(size(-1, 2))));
    }

    private static Product.PartitionSize size(long rows, long bytes) {
        return new Product.PartitionSize(rows, new DataSize(bytes));
    }
}
