package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.Batch;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Predicate;

/**
 * A list of rows that takes little memory, and can be changed and serialised as an {@code ArrayList} can. The rows of one batch
 * share their memory, so keeping one keeps it all.
 */
public final class RowList extends AbstractList<Row> implements RandomAccess, Serializable {
    /** {@link PackedRows} until the first change. */
    private volatile List<Row> rows;

    /** Takes the rows of batches that have the schema's types, and shares no memory with them. */
    public RowList(List<Field> schema, Iterator<Batch> batches) {
        rows = new PackedRows(schema, batches);
    }

    @Override
    public Row get(int index) {
        return rows.get(index);
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Row set(int index, Row row) {
        return changeable().set(index, row);
    }

    @Override
    public void add(int index, Row row) {
        resizable().add(index, row);
    }

    @Override
    public Row remove(int index) {
        return resizable().remove(index);
    }

    // The inherited forms of the rest add or remove one row at a time, which takes quadratic time.

    @Override
    public boolean addAll(int index, Collection<? extends Row> added) {
        return resizable().addAll(index, added);
    }

    @Override
    public boolean removeIf(Predicate<? super Row> unwanted) {
        return resizable().removeIf(unwanted);
    }

    @Override
    public boolean removeAll(Collection<?> unwanted) {
        return resizable().removeAll(unwanted);
    }

    @Override
    public boolean retainAll(Collection<?> wanted) {
        return resizable().retainAll(wanted);
    }

    @Override
    protected void removeRange(int from, int to) {
        resizable().subList(from, to).clear();
    }

    private List<Row> resizable() {
        modCount++;
        return changeable();
    }

    /** Threads may set different positions at once. */
    private synchronized List<Row> changeable() {
        if (rows instanceof PackedRows) {
            rows = new ArrayList<>(rows);
        }
        return rows;
    }

    private Object writeReplace() {
        return new ArrayList<>(rows);
    }
}
