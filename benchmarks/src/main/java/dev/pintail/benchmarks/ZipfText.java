package dev.pintail.benchmarks;

import dev.pintail.protocol.type.DataSize;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Lines of made-up words, in which a word's frequency is about one over its rank, and common words are short. */
final class ZipfText {
    private static final int VOCABULARY = 200_000;
    private static final int WORDS_PER_LINE = 12;
    private static final int LETTERS = 26;
    private static final int LONGEST_STEM = 4;
    private static final int LONGEST_LINE = 256;

    private final byte[][] words = new byte[VOCABULARY][];

    ZipfText() {
        SplittableRandom random = new SplittableRandom(0);
        Arrays.setAll(words, rank -> word(rank, random));
    }

    /** Writes whole lines until the file has at least this size. */
    void write(Path file, DataSize size, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        ByteBuffer line = ByteBuffer.allocate(LONGEST_LINE);
        double span = Math.log(VOCABULARY);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (long written = 0; written < size.bytes(); written += line.position()) {
                line.clear();
                for (int left = WORDS_PER_LINE; left > 0; left--) {
                    // A rank whose logarithm is uniform has a density of one over itself.
                    line.put(words[(int) Math.exp(random.nextDouble(span)) - 1]).put((byte) (left > 1 ? ' ' : '\n'));
                }
                out.write(line.array(), 0, line.position());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A few random letters, and then the rank in letters. */
    private static byte[] word(int rank, SplittableRandom random) {
        StringBuilder word = new StringBuilder();
        random.ints(random.nextInt(1, LONGEST_STEM + 1), 'a', 'a' + LETTERS).forEach(word::appendCodePoint);
        for (int rest = rank; rest > 0; rest /= LETTERS) {
            word.appendCodePoint('a' + rest % LETTERS);
        }
        return word.toString().getBytes(StandardCharsets.US_ASCII);
    }
}
