package org.stepgrad.http;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A bounded queue in which requesters take turns. One may use all of it, until another needs a place. Not thread-safe. */
final class FairQueue<T> {
    private final int capacity;
    // In order of turn. No line is empty.
    private final Map<Object, Deque<T>> lines = new LinkedHashMap<>();
    private int size;

    FairQueue(int capacity) {
        this.capacity = capacity;
    }

    int size() {
        return size;
    }

    /** Adds an item. If there is no room, this returns the one that has to go: the last of the longest line. */
    @Nullable
    T add(Object requester, T item) {
        Deque<T> own = lines.computeIfAbsent(requester, first -> new ArrayDeque<>());
        own.add(item);
        if (++size <= capacity) {
            return null;
        }
        Map.Entry<Object, Deque<T>> longest = Collections.max(
                lines.entrySet(),
                Comparator.comparingInt(line -> line.getValue().size()));
        boolean other = longest.getValue().size() > own.size();
        T last = other ? longest.getValue().getLast() : item;
        remove(other ? longest.getKey() : requester, last);
        return last;
    }

    /** The first item of the requester whose turn it is. */
    @Nullable
    T poll() {
        if (lines.isEmpty()) {
            return null;
        }
        Map.Entry<Object, Deque<T>> first = lines.entrySet().iterator().next();
        Object requester = first.getKey();
        Deque<T> line = first.getValue();
        lines.remove(requester);
        if (line.size() > 1) {
            lines.put(requester, line);
        }
        size--;
        return line.remove();
    }

    void remove(Object requester, T item) {
        Deque<T> line = lines.get(requester);
        if (line != null && line.removeLastOccurrence(item)) {
            size--;
            if (line.isEmpty()) {
                lines.remove(requester);
            }
        }
    }
}
