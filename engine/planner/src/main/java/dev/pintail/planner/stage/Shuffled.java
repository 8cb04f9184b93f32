package dev.pintail.planner.stage;

import dev.pintail.planner.estimate.Estimate;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** What a finished stage wrote. */
record Shuffled(
        int stage,
        int tasks,
        Distribution distribution,
        List<DataType> types,
        List<Integer> digits,
        List<DataSize> partitions,
        long rows,
        Estimate estimate) {
    DataSize size() {
        return partitions.stream().reduce(DataSize.ZERO, DataSize::plus);
    }

    /** Read as it was partitioned. */
    Placed divided() {
        return switch (distribution) {
            case Distribution.Together _ -> new Placed(whole(), new Spread.Single());
            case Distribution.ByHash hash ->
                new Placed(new StageRead(this, StageRead.Share.PART), Spread.Hashed.on(hash.keys()));
            case Distribution.Exactly _, Distribution.AsTheyAre _ ->
                partitions.size() == 1
                        ? new Placed(whole(), new Spread.Single())
                        : new Placed(new StageRead(this, StageRead.Share.ONE), new Spread.Anywhere());
            case Distribution.ByRange _ -> new Placed(new StageRead(this, StageRead.Share.PART), new Spread.Anywhere());
        };
    }

    /** Read in full by every task. */
    RelNode whole() {
        return new StageRead(this, StageRead.Share.WHOLE);
    }
}
