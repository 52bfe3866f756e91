package org.stepgrad.engine.operation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Every operation, by family and by name. */
public final class Catalog {
    /** Operations that the reference lists together. */
    public record Family(String title, List<Definition> definitions) {}

    public static final List<Family> FAMILIES = List.of(
            new Family("Arithmetic", ArithmeticOperations.ALL),
            new Family("Choices and masks", Choices.ALL),
            new Family("Elementwise functions", ElementwiseFunctions.ALL),
            new Family("Reductions", Reductions.ALL),
            new Family("Linear algebra", LinearAlgebra.ALL),
            new Family("Indexing", Indexing.ALL),
            new Family("Shapes", Reshaping.ALL),
            new Family("Normalisation", Normalisations.ALL),
            new Family("Losses", Losses.ALL),
            new Family("Images", Images.ALL));

    private static final Map<String, Definition> BY_NAME = new HashMap<>();
    private static final Map<String, Definition> BY_SPELLING = new HashMap<>();

    static {
        for (Definition definition : definitions()) {
            BY_NAME.put(definition.name(), definition);
            definition.spellings().forEach(spelling -> BY_SPELLING.put(folded(spelling), definition));
        }
    }

    private Catalog() {}

    public static List<Definition> definitions() {
        List<Definition> all = new ArrayList<>();
        FAMILIES.forEach(family -> all.addAll(family.definitions()));
        return all;
    }

    /** The operation with this exact name, which must exist. */
    public static Definition get(String name) {
        return Objects.requireNonNull(BY_NAME.get(name), name);
    }

    /** The function that a user's spelling means: {@code LeakyReLU} is {@code leaky_relu}. */
    public static @Nullable Definition function(String spelling) {
        Definition exact = BY_SPELLING.get(spelling);
        return exact != null ? exact : BY_SPELLING.get(folded(spelling));
    }

    private static String folded(String spelling) {
        // One letter keeps its case: Σ is a sum and σ the sigmoid.
        return spelling.length() == 1
                ? spelling
                : spelling.toLowerCase(Locale.ROOT).replace("_", "");
    }
}
