package dev.pintail.shuffle.spool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.shuffle.Shuffles;
import dev.pintail.shuffle.format.BlockLayout;
import dev.pintail.shuffle.format.Run;
import dev.pintail.shuffle.store.Budget;
import dev.pintail.shuffle.store.HeldOutput;
import dev.pintail.shuffle.store.OutputStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolObjectTest {
    private static final int PARTITIONS = 5;

    private final Random random = new Random(3);

    @TempDir
    Path folder;

    /** The parts of an upload to S3 start anywhere: in the index, in a block's header or in a block. */
    @Test
    void anySliceIsThatPartOfTheWhole() throws IOException {
        try (BufferAllocator allocator = Shuffles.newAllocator();
                OutputStore store = new OutputStore(folder, new Budget(new DataSize(1000)), allocator)) {
            HeldOutput output = store.create(new AttemptId("job", 0, 0, 0), List.of(), PARTITIONS);
            for (int i = 0; i < 6; i++) {
                try (Run run = randomRun(allocator)) {
                    output.append(run);
                }
            }
            output.finish();
            assertThat(folder).as("some runs went to disk").isNotEmptyDirectory();
            SpoolObject object = new SpoolObject(output);
            byte[] whole = object.read();

            assertThat(whole).hasSize((int) object.size());
            for (int start = 0; start < whole.length; start += 1 + random.nextInt(12)) {
                int length = random.nextInt(whole.length - start + 1);
                assertThat(object.slice(start, length).read())
                        .isEqualTo(Arrays.copyOfRange(whole, start, start + length));
            }
        }
    }

    private Run randomRun(BufferAllocator allocator) {
        List<BlockLayout> blocks = Stream.generate(() -> new BlockLayout(random.nextInt(3)))
                .limit(PARTITIONS)
                .toList();
        blocks.forEach(block -> block.addBuffer(random.nextInt(100)));
        byte[] bytes = new byte[(int) Run.offsets(blocks)[PARTITIONS]];
        random.nextBytes(bytes);
        ArrowBuf buffer = allocator.buffer(bytes.length);
        buffer.setBytes(0, bytes);
        return new Run(buffer, blocks);
    }
}
