package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.job.Progress;
import dev.pintail.controlplane.store.WinStore;
import dev.pintail.storage.Storage;

/** Gives each run of a job its {@link Journal}. */
public interface Journals {
    /** For a service whose jobs end with it. */
    Journals NONE = _ -> Journal.NONE;

    static Journals keptIn(WinStore store, Depot depot, Storage storage) {
        return progress -> new StoredJournal(
                store, new Inheritance(storage, depot.of(progress.tenant()).spool()), progress);
    }

    Journal open(Progress progress);
}
