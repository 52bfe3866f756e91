package org.stepgrad.engine.language;

import java.util.Map;
import java.util.Set;

/** The prefixes that pasted code puts before a function. */
public enum Library {
    /** A bare call. */
    NONE,
    NUMPY,
    /** {@code torch.}, {@code F.} and their longer forms. */
    TORCH,
    MATH,
    /** {@code x.sum()}, which both NumPy and PyTorch have. */
    METHOD;

    private static final Map<String, Library> ROOTS =
            Map.of("np", NUMPY, "numpy", NUMPY, "jnp", NUMPY, "torch", TORCH, "F", TORCH, "nn", TORCH, "math", MATH);
    private static final Set<String> MODULES = Set.of("linalg", "nn", "functional", "special");

    static boolean isRoot(String name) {
        return ROOTS.containsKey(name);
    }

    static Library of(String root) {
        return ROOTS.getOrDefault(root, NONE);
    }

    static boolean isModule(String name) {
        return MODULES.contains(name);
    }
}
