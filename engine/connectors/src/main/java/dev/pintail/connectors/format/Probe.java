package dev.pintail.connectors.format;

import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a sub-job for planning that needs data, such as inferring a schema. */
@FunctionalInterface
public interface Probe {
    /**
     * Runs one stage and waits for it.
     *
     * @param fragment reads only tables, and its output is {@link Output.Answer}
     * @return the rows of all tasks, in task order
     * @throws PintailException the sub-job's failure
     */
    List<List<@Nullable String>> run(Fragment fragment, List<Slice> tasks);
}
