package dev.pintail.executor.task;

import dev.pintail.connectors.Sinks;
import dev.pintail.executor.kernel.Kernel;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.ToExecutor.RunTask;

/** A data file that the kernel writes, and that then moves to the staging folder. */
record DataFileOutput(RunTask task, Output.DataFiles output, DraftFile draft) implements TaskOutput {
    @Override
    public long fill(Kernel kernel) {
        return kernel.execute(Sinks.copy(task.fragment().sql(), task.fragment().schema(), output, draft.path()));
    }

    @Override
    public Product deliver(long rows) {
        return Sinks.keeps(task.id(), rows)
                ? draft.deliver(rows, output.folder(), Sinks.partName(task.id(), output))
                : DraftFile.nothing();
    }

    @Override
    public void close() {
        draft.close();
    }
}
