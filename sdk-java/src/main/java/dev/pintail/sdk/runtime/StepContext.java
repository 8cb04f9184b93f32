package dev.pintail.sdk.runtime;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.task.Tally;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import java.nio.file.Path;
import java.util.List;

/** What a step can ask of the executor. */
public interface StepContext {
    /** The number of the task within its stage. */
    int partition();

    List<DataType> inputTypes();

    List<DataType> outputTypes();

    /** How much of the heap the step may fill. */
    DataSize memory();

    /** A folder of the task's own, for what does not fit in memory. It is deleted when the task ends. */
    Path scratch();

    /** A serialised object, such as a broadcast value. The executor reads it once, and tasks share it. */
    Object shared(Artifact artifact);

    /** The value of a secret. It fails with {@code ACCESS_DENIED} unless the job names it. */
    String secret(SecretName name);

    /** Adds to an accumulator. It counts only if this attempt wins. */
    void tally(String accumulator, Tally added);
}
