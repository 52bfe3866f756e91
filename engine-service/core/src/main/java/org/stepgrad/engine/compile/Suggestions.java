package org.stepgrad.engine.compile;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.language.Placed;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.operation.Catalog;
import org.stepgrad.spi.Refusal;

/** "Did you mean" for names and functions. */
public final class Suggestions {
    private Suggestions() {}

    /** The candidate that a slip of the fingers would turn into this word, or null. */
    public static @Nullable String closest(String word, Collection<String> candidates) {
        // x is no misspelling of y, nor W2 of W1.
        int least = word.length() < 3 ? 1 : word.length() < 6 ? 2 : 3;
        String closest = null;
        for (String candidate : candidates) {
            int distance = Math.abs(candidate.length() - word.length()) >= least
                    ? least
                    : distance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
            if (distance < least) {
                least = distance;
                closest = candidate;
            }
        }
        return closest;
    }

    /** Edits between two words, where swapping neighbours is one. */
    private static int distance(String from, String to) {
        int[][] edits = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                edits[i][j] = Math.min(
                        Math.min(edits[i - 1][j], edits[i][j - 1]) + 1,
                        edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1));
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length()][to.length()];
    }

    /** Refuses a call; the place is that of the function's name. */
    static Refusal unknownFunction(Source source, String name, Placed place) {
        String meant = closest(
                name,
                Catalog.definitions().stream()
                        .flatMap(definition -> definition.spellings().stream())
                        .toList());
        return source.refusal(
                Refusal.UNKNOWN_FUNCTION,
                place,
                "There is no function " + name + ". "
                        + (meant == null
                                ? "The reference of operations lists them all."
                                : "Did you mean " + meant + "?"),
                meant);
    }
}
