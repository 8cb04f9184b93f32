package dev.pintail.connectors.parquet;

import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/**
 * What the header of a dictionary page tells of its column, for writers that do not count distinct values.
 *
 * @param valueWidth the mean bytes of an entry, with its length
 */
record DictionarySample(int entries, double valueWidth) {
    /** Each column costs a request, so a very wide table goes without for the rest. */
    private static final int MAX_COLUMNS = 128;

    /** By column position, for those columns of the row group that are wholly dictionary-encoded. */
    static Map<Integer, DictionarySample> of(Storage storage, ParquetFile.Group group) {
        Map<Integer, DictionarySample> samples = new ConcurrentHashMap<>();
        Parallel.forEach(
                IntStream.range(0, Math.min(MAX_COLUMNS, group.chunks().size()))
                        .boxed()
                        .toList(),
                column -> {
                    ByteRange header = group.chunks().get(column).dictionary();
                    if (header != null) {
                        parse(storage.read(group.file(), header)).ifPresent(sample -> samples.put(column, sample));
                    }
                });
        return Map.copyOf(samples);
    }

    private static Optional<DictionarySample> parse(byte[] bytes) {
        try {
            PageHeader page = Util.readPageHeader(new ByteArrayInputStream(bytes));
            return Optional.ofNullable(page.getDictionary_page_header())
                    .map(dictionary -> dictionary.getNum_values())
                    .filter(entries -> entries > 0)
                    .map(entries -> new DictionarySample(entries, (double) page.getUncompressed_page_size() / entries));
        } catch (IOException | RuntimeException unreadable) {
            // This is only an estimate. If the page is damaged, the scan that needs it will say so.
            return Optional.empty();
        }
    }
}
