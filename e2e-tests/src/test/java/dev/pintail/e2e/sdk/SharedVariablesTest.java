package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.Broadcast;
import dev.pintail.sdk.Dataset;
import dev.pintail.sdk.DoubleAccumulator;
import dev.pintail.sdk.LongAccumulator;
import dev.pintail.sdk.Session;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@EndToEnd
class SharedVariablesTest {
    private final Testbed testbed;
    private final Session session;

    record Rate(double factor) {}

    SharedVariablesTest(Testbed testbed) {
        this.testbed = testbed;
        this.session = testbed.session();
    }

    @Test
    void aCachedDatasetReadsItsBroadcastAndAddsToItsAccumulatorOnce() {
        Broadcast<Map<String, Rate>> rates = session.broadcast(Map.of("a", new Rate(0.5), "b", new Rate(2)));
        DoubleAccumulator total = session.doubleAccumulator();
        Dataset<Double> factors = session.parallelize(List.of("a", "b", "b"), 2).map(name -> {
            double factor = Objects.requireNonNull(rates.value().get(name)).factor();
            total.add(factor);
            return factor;
        });
        factors.cache();

        assertThat(factors.collect()).containsExactly(0.5, 2.0, 2.0);
        assertThat(factors.count()).isEqualTo(3);
        assertThat(total.value()).isEqualTo(4.5);
        assertThat(factors.unpersist().count()).isEqualTo(3);
        assertThat(total.value()).isEqualTo(9);
    }

    @Test
    void anAccumulatorCountsOnceThoughATaskIsRetried() {
        String marker = testbed.folder().resolve("halted").toString();
        LongAccumulator sum = session.longAccumulator();

        session.parallelize(LongStream.rangeClosed(1, 100).boxed().toList(), 2).foreach(number -> {
            sum.add(number);
            if (number == 90 && new File(marker).createNewFile()) {
                Runtime.getRuntime().halt(1);
            }
        });

        assertThat(Path.of(marker)).exists();
        assertThat(sum.value()).isEqualTo(5050);
        assertThat(sum.count()).isEqualTo(100);
    }
}
