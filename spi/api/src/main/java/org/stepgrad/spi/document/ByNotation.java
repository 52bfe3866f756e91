package org.stepgrad.spi.document;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An unmodifiable map whose look-up is an array access. A printer does one for every node of every formula. */
final class ByNotation<V> extends AbstractMap<Notation, V> {
    private final EnumMap<Notation, V> values = new EnumMap<>(Notation.class);

    ByNotation(Map<Notation, V> given) {
        values.putAll(given);
    }

    @Override
    public @Nullable V get(@Nullable Object notation) {
        return values.get(notation);
    }

    @Override
    public boolean containsKey(@Nullable Object notation) {
        return values.containsKey(notation);
    }

    @Override
    public Set<Entry<Notation, V>> entrySet() {
        return Collections.unmodifiableMap(values).entrySet();
    }
}
