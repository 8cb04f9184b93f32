package dev.pintail.controlplane.cluster.pool;

import com.sun.management.OperatingSystemMXBean;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Runs executors and programs as child processes of the service. */
public final class LocalPool implements ExecutorPool {
    /** Leaves room for a second embedded service, for the services themselves and for the page cache. */
    private static final double SHARE_OF_MEMORY = 0.4;

    private final ExecutorCommand command;
    private final ProgramCommand programCommand;
    private final Scratch scratch;
    private final Set<ProgramProcess> programs = ConcurrentHashMap.newKeySet();
    private final Map<String, ExecutorProcess> processes = new ConcurrentHashMap<>();

    /** Takes a part of the scratch folder, which other services may share, and removes what dead ones left in it. */
    public LocalPool(ExecutorCommand command, ProgramCommand programCommand, Path scratch) throws IOException {

        this.command = command;
        this.programCommand = programCommand;
        this.scratch = Scratch.claim(scratch);
    }

    /** All the cores of this machine or container, and a share of its memory. */
    public static ExecutorSize defaultCapacity() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        DataSize share = new DataSize(memory).times(SHARE_OF_MEMORY);
        return new ExecutorSize(
                Runtime.getRuntime().availableProcessors(),
                Collections.max(List.of(share, MemoryLayout.SMALLEST_EXECUTOR)));
    }

    @Override
    public CompletionStage<Failure> start(String executor, Tenant tenant, ExecutorSize size, Consumer<String> delayed) {
        return run(new ExecutorLaunch(executor, tenant, size)).whenComplete((_, _) -> command.revoke(executor));
    }

    private CompletionStage<Failure> run(ExecutorLaunch launch) {
        String executor = launch.id();
        try {
            ExecutorProcess process = ExecutorProcess.start(launch, command, scratch.folder(executor));
            processes.put(executor, process);
            return process.exit().whenComplete((_, _) -> processes.remove(executor));
        } catch (IOException e) {
            return CompletableFuture.completedFuture(new Failure(
                    ErrorCode.EXECUTOR_LOST, "Executor " + executor + " could not be started: " + e.getMessage()));
        }
    }

    @Override
    public void stop(String executor) {
        ExecutorProcess process = processes.get(executor);
        if (process != null) {
            process.kill();
        }
    }

    @Override
    public RunningProgram start(ProgramLaunch launch, ProgramWatcher watcher) {
        ProgramProcess program = ProgramProcess.start(launch, programCommand, scratch.folder(launch.job()), watcher);
        programs.add(program);
        var _ = program.exit().whenComplete((_, _) -> programs.remove(program));
        return program;
    }

    @Override
    public void close() {
        programs.forEach(ProgramProcess::close);
        List<ExecutorProcess> left = List.copyOf(processes.values());
        left.forEach(ExecutorProcess::kill);
        left.forEach(process -> process.exit().join());
        scratch.release();
    }
}
