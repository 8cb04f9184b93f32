package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.access.ProgramTokens;
import dev.pintail.controlplane.cluster.pool.ExecutorPool;
import dev.pintail.controlplane.cluster.pool.ProgramLaunch;
import dev.pintail.controlplane.cluster.pool.ProgramWatcher;
import dev.pintail.controlplane.cluster.pool.RunningProgram;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.code.Program;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Runs users' programs, a few of each tenant's at a time, each in memory of its own so that it cannot starve its jobs. */
public final class Programs {
    private final ExecutorPool pool;
    private final Allowance allowance;
    private final ProgramTokens tokens;
    private final Map<String, Semaphore> placesByTenant = new ConcurrentHashMap<>();

    Programs(ExecutorPool pool, Allowance allowance, ProgramTokens tokens) {
        this.tokens = tokens;
        this.pool = pool;
        this.allowance = allowance;
    }

    /**
     * Waits in line for a place, and then runs a program to its end. To kill it, interrupt the thread. However this
     * returns, the program has gone.
     *
     * @throws PintailException unless the program exits with status 0
     */
    public void run(
            String job,
            Tenant tenant,
            Program program,
            JobSettings settings,
            Optional<Path> workingDirectory,
            Listener listener)
            throws InterruptedException {
        Semaphore places =
                placesByTenant.computeIfAbsent(tenant.name(), _ -> new Semaphore(allowance.programs(), true));
        // Without a time-out, trying would jump the line.
        if (!places.tryAcquire(0, TimeUnit.SECONDS)) {
            listener.waiting(allowance.programs());
            places.acquire();
        }
        try (ProgramTokens.Loan loan = tokens.lend(job, tenant);
                RunningProgram running = pool.start(
                        new ProgramLaunch(
                                job,
                                tenant,
                                loan.token(),
                                program,
                                workingDirectory,
                                settings.executors(),
                                allowance.memory()),
                        listener)) {
            running.await();
        } finally {
            places.release();
        }
    }

    /** Hears how a program gets on. */
    public interface Listener extends ProgramWatcher {
        /** All of this many places are taken. */
        void waiting(int places);
    }

    /** How many programs of a tenant run at once, and the memory of each. */
    record Allowance(int programs, DataSize memory) {}
}
