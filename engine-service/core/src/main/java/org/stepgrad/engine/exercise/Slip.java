package org.stepgrad.engine.exercise;

import java.util.BitSet;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.NdArray;

/**
 * A known mistake, made at one place.
 *
 * @param site the entry whose step of the trace shows how it is done; absent if the mistake is made at every place
 * @param changes by index, the entries that are worked out in another way
 */
record Slip(Mistake mistake, @Nullable Entry site, String feedback, Map<Integer, Function<Working, NdArray>> changes) {
    /** The indexes of the entries that it changes, in a set of the caller's own. */
    BitSet places() {
        BitSet places = new BitSet();
        changes.keySet().forEach(places::set);
        return places;
    }

    /** Whether it is made in an entry's own step, and does not just reach it. */
    boolean isInStepOf(Entry entry) {
        return changes.containsKey(entry.index()) || entry.needs().stream().anyMatch(changes::containsKey);
    }
}
