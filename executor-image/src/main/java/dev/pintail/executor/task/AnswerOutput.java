package dev.pintail.executor.task;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.type.DataSize;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** A few rows of strings, which travel in the task's report. */
final class AnswerOutput implements TaskOutput {
    private static final DataSize LIMIT = DataSize.ofMebibytes(8);

    /** Roughly what a value costs on the heap beyond its text, so that many empty values reach the limit too. */
    private static final int VALUE_OVERHEAD = 32;

    private final Fragment fragment;
    private final List<List<@Nullable String>> answer = new ArrayList<>();
    private long bytes;

    AnswerOutput(Fragment fragment) {
        this.fragment = fragment;
    }

    @Override
    public long fill(Query query) {
        return query.openKernel().stream(query.sql(), TaskOutput.rowsPerBatch(TaskOutput.types(fragment)), this::add);
    }

    @Override
    public Product deliver(long rows) {
        return new Product(rows, List.of(), answer, List.of());
    }

    @Override
    public void close() {}

    private void add(VectorSchemaRoot batch) {
        for (FieldVector column : batch.getFieldVectors()) {
            bytes += column.getBufferSize() + (long) VALUE_OVERHEAD * batch.getRowCount();
        }
        if (bytes > LIMIT.bytes()) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "Planning this job needs over " + LIMIT + " of its data at once");
        }
        for (int row = 0; row < batch.getRowCount(); row++) {
            List<@Nullable String> values = new ArrayList<>(fragment.schema().size());
            for (FieldVector column : batch.getFieldVectors()) {
                values.add(column.isNull(row) ? null : column.getObject(row).toString());
            }
            answer.add(values);
        }
    }
}
