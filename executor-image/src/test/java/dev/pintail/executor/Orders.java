package dev.pintail.executor;

import dev.pintail.protocol.code.Code;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import dev.pintail.protocol.task.ToExecutor.Upstream;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Builds the tasks that a scheduler would send. */
public final class Orders {
    private static final AtomicInteger STAGES = new AtomicInteger();

    private final String sql;
    private final List<Input> inputs = new ArrayList<>();
    private final List<Portion> portions = new ArrayList<>();
    private final List<Upstream> upstream = new ArrayList<>();
    private int task;
    private int cores = 1;
    private DataSize memory = DataSize.ofMebibytes(256);
    private boolean keepsOrder;

    /** A finished task's shuffle output, and where it is. */
    public record Written(RunTask task, String address, FromExecutor.TaskSucceeded report) {}

    private Orders(String sql) {
        this.sql = sql;
    }

    public static Orders query(String sql) {
        return new Orders(sql);
    }

    public Orders reading(int from, int to, Written... outputs) {
        for (Written output : outputs) {
            long rows = output.report.product().partitions().subList(from, to).stream()
                    .mapToLong(Product.PartitionSize::rows)
                    .sum();
            upstream.add(new Upstream(inputs.size(), output.task.id(), output.address, rows));
        }
        return readingStage(
                outputs[0].task.fragment().schema().stream().map(Field::type).toList(), from, to);
    }

    public Orders readingFrom(String address, List<DataType> types) {
        upstream.add(new Upstream(inputs.size(), new AttemptId("job", 0, 0, 0), address, 1));
        return readingStage(types, 0, 1);
    }

    public Orders readingStage(List<DataType> types, int from, int to) {
        inputs.add(new Input.FromStage(0, types));
        portions.add(new Portion.Partitions(from, to));
        return this;
    }

    public Orders scanning(Scan scan, List<Split> splits) {
        inputs.add(new Input.FromTable(scan));
        portions.add(new Portion.Splits(splits));
        return this;
    }

    /** Adds a step, whose rows keep their types. */
    public Orders stepping(Code code, String stepSql, List<Integer> reads, String... types) {
        List<DataType> parsed = Arrays.stream(types).map(DataType::parse).toList();
        return stepping(new Input.FromJava(code, stepSql, reads, parsed, parsed));
    }

    public Orders stepping(Input.FromJava step) {
        inputs.add(step);
        portions.add(new Portion.Derived());
        return this;
    }

    public Orders asTask(int number) {
        task = number;
        return this;
    }

    public Orders within(int cores, DataSize memory) {
        this.cores = cores;
        this.memory = memory;
        return this;
    }

    public Orders inOrder() {
        keepsOrder = true;
        return this;
    }

    public RunTask toAnswer() {
        return to(new Output.Answer(), List.of(new Field("answer", Primitive.STRING)));
    }

    public RunTask toShuffle(int partitions, String... types) {
        return to(
                new Output.Shuffle(partitions),
                Arrays.stream(types)
                        .map(type -> new Field("c", DataType.parse(type)))
                        .toList());
    }

    public RunTask to(Output output, List<Field> schema) {
        Fragment fragment = new Fragment(sql, inputs, schema, output, keepsOrder);
        return new RunTask(
                new AttemptId("job", STAGES.incrementAndGet(), task, 0),
                fragment,
                new Slice(portions),
                upstream,
                List.of(),
                STAGES.incrementAndGet(),
                cores,
                memory,
                SecretValues.NONE);
    }
}
