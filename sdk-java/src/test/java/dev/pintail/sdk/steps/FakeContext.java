package dev.pintail.sdk.steps;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.task.Tally;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.encoding.Encoder;
import dev.pintail.sdk.encoding.Encoders;
import dev.pintail.sdk.runtime.StepContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A step's surroundings, with no executor. */
record FakeContext(int partition, DataSize memory, Path scratch) implements StepContext {
    /** Runs a flow over these batches. */
    <T> List<T> run(Flow<T> flow, List<Batch> input) {
        Encoder<T> encoder = Encoders.tagged();
        List<T> output = new ArrayList<>();
        flow.writing(encoder, new Site("write", "App.java", 99))
                .run(this, input.iterator(), batch -> output.addAll(encoder.decode(batch)));
        return output;
    }

    @Override
    public List<DataType> inputTypes() {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<DataType> outputTypes() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Object shared(Artifact artifact) {
        throw new UnsupportedOperationException();
    }

    @Override
    public String secret(SecretName name) {
        return SecretValues.NONE.value(name);
    }

    @Override
    public void tally(String accumulator, Tally added) {
        throw new UnsupportedOperationException();
    }
}
