package dev.pintail.executor.task;

import dev.pintail.connectors.format.OpenScan;
import dev.pintail.executor.kernel.Kernel;
import dev.pintail.executor.kernel.ScannedFiles;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import dev.pintail.protocol.task.ToExecutor.Upstream;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.shuffle.ShuffleReader;
import dev.pintail.shuffle.format.ArrowSchemas;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The tables and shuffles that one attempt reads. */
final class TaskInputs implements AutoCloseable {
    private final RunTask task;
    private final Services services;
    private final List<OpenScan> scans = new ArrayList<>();
    private final List<ShuffleReader> readers = new ArrayList<>();
    private final List<Consumer<Kernel>> bindings = new ArrayList<>();

    TaskInputs(RunTask task, Services services) {
        this.task = task;
        this.services = services;
    }

    /** Readies every input, waiting for the files that must be fetched. */
    void open(Cancellation cancellation) {
        List<Input> inputs = task.fragment().inputs();
        for (int position = 0; position < inputs.size(); position++) {
            Portion portion = task.slice().portions().get(position);
            switch (inputs.get(position)) {
                case Input.FromTable table -> openTable(position, table, (Portion.Splits) portion);
                case Input.FromStage stage -> openShuffle(position, stage, (Portion.Partitions) portion);
            }
        }
        readers.forEach(reader -> cancellation.onCancel(reader::close));
    }

    void addTo(Kernel kernel) {
        bindings.forEach(binding -> binding.accept(kernel));
    }

    List<Path> files() {
        return scans.stream().flatMap(scan -> scan.files().stream()).toList();
    }

    /** Fails if a file changed while it was read, which explains both wrong rows and any error in reading it. */
    void checkUnchanged() {
        scans.forEach(OpenScan::checkUnchanged);
    }

    DataSize storageBytes() {
        return scans.stream().map(OpenScan::fetched).reduce(DataSize.ZERO, DataSize::plus);
    }

    DataSize flightBytes() {
        return readers.stream().map(ShuffleReader::flightBytes).reduce(DataSize.ZERO, DataSize::plus);
    }

    @Override
    public void close() {
        readers.forEach(ShuffleReader::close);
        scans.forEach(OpenScan::close);
    }

    private void openTable(int position, Input.FromTable table, Portion.Splits portion) {
        OpenScan scan = services.scans().open(table.scan(), portion.splits());
        scans.add(scan);
        List<String> locations = portion.splits().stream()
                .map(Split::location)
                .filter(Predicate.not(String::isEmpty))
                .toList();
        bindings.add(kernel ->
                kernel.addScan(KernelSql.input(position), scan.sql(), new ScannedFiles(locations, scan::explain)));
    }

    private void openShuffle(int position, Input.FromStage stage, Portion.Partitions portion) {
        List<Upstream> upstream = task.upstream().stream()
                .filter(output -> output.input() == position)
                .toList();
        ShuffleReader reader = task.fragment().keepsOrder()
                ? services.shuffles().readInOrder(upstream, portion)
                : services.shuffles().read(upstream, portion);
        readers.add(reader);
        bindings.add(
                kernel -> kernel.addStream(KernelSql.input(position), ArrowSchemas.shuffled(stage.types()), reader));
    }
}
