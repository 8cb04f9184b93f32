package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Leaf;
import dev.pintail.planner.estimate.Estimate;
import dev.pintail.planner.estimate.Measured;
import dev.pintail.planner.kernel.FragmentInput;
import dev.pintail.protocol.stage.Portion;
import java.util.List;

/** The shuffle output of a finished stage, either divided among the reading tasks or read whole by each. */
final class StageRead extends Leaf implements Measured, FragmentInput {
    private final Shuffled source;
    private final Share share;
    private final int firstPartition;
    private final List<Portion.Partitions> portions;

    /** How much of it each task reads. */
    enum Share {
        PART,
        /** One partition each, since users can see which rows are together. */
        ONE,
        /** The portion that the plan gives it, since a skewed partition is shared among tasks. */
        GIVEN,
        WHOLE
    }

    StageRead(Shuffled source, Share share) {
        this(source, share, 0);
    }

    /** In a union, the source's partitions come after so many others. */
    StageRead(Shuffled source, Share share, int firstPartition) {
        this(source, share, firstPartition, List.of());
    }

    /** The fragment has a task for each portion. */
    StageRead(Shuffled source, List<Portion.Partitions> portions) {
        this(source, Share.GIVEN, 0, portions);
    }

    private StageRead(Shuffled source, Share share, int firstPartition, List<Portion.Partitions> portions) {
        super(source.types());
        this.portions = portions;
        this.firstPartition = firstPartition;
        this.source = source;
        this.share = share;
    }

    Shuffled source() {
        return source;
    }

    int firstPartition() {
        return firstPartition;
    }

    List<Portion.Partitions> portions() {
        return portions;
    }

    Share share() {
        return share;
    }

    @Override
    public Estimate estimate() {
        return source.estimate();
    }

    @Override
    public List<Integer> digits() {
        return source.digits();
    }
}
