package dev.pintail.executor.task;

import dev.pintail.connectors.jdbc.JdbcWrite;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import java.util.List;

/** Rows in a database's staging table, where they count for nothing until their tag is published. */
record DatabaseOutput(RunTask task, Output.DatabaseRows output) implements TaskOutput {
    @Override
    public long fill(Query query) {
        return query.writeTo(
                JdbcWrite.load(output, task.fragment().schema(), task.id(), task.secrets()),
                query.sql(),
                TaskOutput.types(task.fragment()));
    }

    @Override
    public Product deliver(long rows) {
        return new Product(rows, List.of(), List.of(List.of(JdbcWrite.tag(output, task.id()))), List.of());
    }

    @Override
    public void close() {}
}
