package dev.pintail.executor.task;

import dev.pintail.connectors.Sinks;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import java.nio.file.Path;
import java.util.List;

/** Data files that the kernel writes, and that then move to the staging folder. */
record DataFileOutput(RunTask task, Output.DataFiles output, Drafts drafts) implements TaskOutput {
    @Override
    public long fill(Query query) {
        Path folder = drafts.create();
        return Sinks.rowCopy(task.fragment().schema(), output, folder)
                .map(copy -> query.writeTo(copy, copy.select(query.sql()), copy.types()))
                .orElseGet(() -> query.openKernel()
                        .execute(Sinks.copy(query.sql(), task.fragment().schema(), output, folder)));
    }

    @Override
    public Product deliver(long rows) {
        List<Product.WrittenFile> files =
                Sinks.parts(task.id(), task.fragment().schema(), output, drafts.folder(), rows).stream()
                        .map(part -> drafts.deliver(part.file(), output.folder(), part.name()))
                        .toList();
        return new Product(rows, List.of(), List.of(), files);
    }

    @Override
    public void close() {
        drafts.close();
    }
}
