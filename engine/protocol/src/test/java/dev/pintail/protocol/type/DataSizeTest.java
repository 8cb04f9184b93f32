package dev.pintail.protocol.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataSizeTest {
    @ParameterizedTest
    @CsvSource({"7, 7, 7 B", "512m, 536870912, 512.0 MiB", "1.5GiB, 1610612736, 1.5 GiB", "2 kb, 2048, 2.0 KiB"})
    void readsAndPrints(String text, long bytes, String printed) {
        assertThat(DataSize.parse(text)).isEqualTo(new DataSize(bytes)).hasToString(printed);
    }

    @Test
    void refusesWhatIsNotASize() {
        assertThatThrownBy(() -> DataSize.parse("lots")).hasMessageContaining("'lots' is not a size");
    }
}
