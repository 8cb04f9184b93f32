package dev.pintail.planner.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SlicerTest {
    @Test
    void runsCoverEveryItemOnceAndNoneIsMuchOverItsShare() {
        Random random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            List<DataSize> sizes = random.longs(random.nextInt(60), 0, 1000)
                    .mapToObj(DataSize::new)
                    .toList();
            int runs = random.nextInt(1, 12);
            long share = total(sizes) / runs;

            int[] cuts = Slicer.cuts(sizes, runs);

            assertThat(cuts)
                    .hasSize(runs + 1)
                    .startsWith(0)
                    .endsWith(sizes.size())
                    .isSorted();
            for (int run = 0; run < runs; run++) {
                assertThat(total(sizes.subList(cuts[run], cuts[run + 1]))).isLessThanOrEqualTo(share + 2000);
            }
        }
    }

    private static long total(List<DataSize> sizes) {
        return sizes.stream().mapToLong(DataSize::bytes).sum();
    }
}
