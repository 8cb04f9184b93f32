package dev.pintail.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskMemoryTest {
    private static final MemoryLayout LAYOUT = MemoryLayout.of(DataSize.parse("4g"));

    @Test
    void queriesThatHoldRowsDivideWhatTheOthersLeave() {
        String passing = "SELECT row_number() OVER () FROM input0 UNION ALL FROM input1";
        String sort = "FROM input2 ORDER BY c0";
        String join = "FROM input3 JOIN input4 USING (c0)";
        DataSize memory = DataSize.ofMebibytes(416);

        assertThat(new KernelShares(memory, List.of(sort)).of(sort)).isEqualTo(memory);
        assertThat(new KernelShares(memory, List.of(passing, sort)).of(sort)).isEqualTo(DataSize.ofMebibytes(400));
        assertThat(new KernelShares(memory, List.of(passing, sort, join)).of(sort))
                .isEqualTo(DataSize.ofMebibytes(200));
    }

    @Test
    void stepsThatRunTogetherShareWhatTheHeapHasBorrowed() {
        Heap heap = new Heap(LAYOUT, () -> LAYOUT.ownHeap().plus(DataSize.ofMebibytes(100)));
        AttemptId small = new AttemptId("job", 0, 0, 0);
        AttemptId large = new AttemptId("job", 0, 1, 0);
        heap.stepsStarted(small, DataSize.ofMebibytes(200));
        heap.stepsStarted(large, DataSize.ofMebibytes(600));

        assertThat(heap.borrowedBy(small)).isEqualTo(DataSize.ofMebibytes(25));
        heap.stepsEnded(large);
        assertThat(heap.borrowedBy(small)).isEqualTo(DataSize.ofMebibytes(100));
        assertThat(heap.borrowedBy(large)).isEqualTo(DataSize.ZERO);
    }

    @Test
    void kernelsGetWhatTheHeapHasNotBorrowed() {
        DataSize borrowed = DataSize.ofMebibytes(100);
        Heap small = new Heap(LAYOUT, LAYOUT::ownHeap);
        Heap grown = new Heap(LAYOUT, () -> LAYOUT.ownHeap().plus(borrowed));

        assertThat(small.forKernels(LAYOUT.kernel())).isEqualTo(LAYOUT.kernel());
        assertThat(grown.forKernels(LAYOUT.kernel())).isEqualTo(LAYOUT.kernel().minus(borrowed));
        assertThat(small.forKernelsBesideSteps(LAYOUT.kernel()).plus(LAYOUT.heap()))
                .isEqualTo(LAYOUT.kernel().plus(LAYOUT.ownHeap()));
        assertThat(small.forKernelsBesideSteps(MemoryLayout.SMALLEST_KERNEL)).isEqualTo(MemoryLayout.SMALLEST_KERNEL);
    }
}
