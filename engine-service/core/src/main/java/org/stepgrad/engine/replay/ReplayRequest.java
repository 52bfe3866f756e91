package org.stepgrad.engine.replay;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A backward pass to try.
 *
 * @param order operations by name, as a list or as text; it may leave some out
 */
public record ReplayRequest(
        String expression,
        @Nullable Object inputs,
        Object order,
        @Nullable List<String> wrt,
        @Nullable Object seed) {}
