package dev.pintail.tables.read;

import java.util.List;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.expressions.Expression;

/** The data files that a read chooses among. Each method takes a filter that holds for all rows that are needed. */
interface Selection {
    /** Oldest first. */
    List<FileScanTask> files(Expression filter);

    Totals totals(Expression filter);

    /** Exactly these, which come with no bounds. */
    static Selection of(List<FileScanTask> chosen) {
        return new Selection() {
            @Override
            public List<FileScanTask> files(Expression filter) {
                return chosen;
            }

            @Override
            public Totals totals(Expression filter) {
                Totals totals = new Totals();
                chosen.forEach(totals::add);
                return totals;
            }
        };
    }
}
