package dev.pintail.protocol.stage;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.code.Code;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.type.DataType;
import java.util.List;

/** Where a fragment's rows come from. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Input {
    /** A table. A task's portion of it is {@link Portion.Splits}. */
    record FromTable(Scan scan) implements Input {}

    /** The shuffle that a stage wrote. A task's portion of it is {@link Portion.Partitions}. */
    record FromStage(int stage, List<DataType> types) implements Input {}

    /**
     * What a Java step writes, given the rows of another kernel query. A task's portion of it is {@link Portion.Derived}.
     *
     * @param sql like a fragment's, and always keeps its order
     * @param reads the positions of the earlier inputs that this query scans, and that no other does
     */
    record FromJava(Code code, String sql, List<Integer> reads, List<DataType> inputTypes, List<DataType> types)
            implements Input {}
}
