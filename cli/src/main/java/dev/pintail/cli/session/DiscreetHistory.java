package dev.pintail.cli.session;

import dev.pintail.protocol.job.ClearPasswords;
import java.time.Instant;
import org.jline.reader.impl.history.DefaultHistory;

/** The prompt's history, less the entries that hold a password. */
final class DiscreetHistory extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
        if (!ClearPasswords.inSql(line)) {
            super.add(time, line);
        }
    }
}
