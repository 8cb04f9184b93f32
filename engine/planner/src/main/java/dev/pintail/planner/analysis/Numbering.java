package dev.pintail.planner.analysis;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A list that only grows, and finds an item without searching, since a query may have thousands of columns. */
final class Numbering<T> extends AbstractList<T> {
    private final List<T> items = new ArrayList<>();
    private final Map<T, Integer> firstPositions = new HashMap<>();

    Numbering() {}

    Numbering(Collection<T> first) {
        addAll(first);
    }

    /** Adds the item unless it is there. */
    int positionOf(T item) {
        if (!contains(item)) {
            add(item);
        }
        return indexOf(item);
    }

    @Override
    public boolean add(T item) {
        firstPositions.putIfAbsent(item, items.size());
        return items.add(item);
    }

    @Override
    public int indexOf(Object item) {
        return firstPositions.getOrDefault(item, -1);
    }

    @Override
    public boolean contains(Object item) {
        return firstPositions.containsKey(item);
    }

    @Override
    public T get(int position) {
        return items.get(position);
    }

    @Override
    public int size() {
        return items.size();
    }
}
