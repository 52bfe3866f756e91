package org.stepgrad.views.outline;

/**
 * A heading or a label: "Contribution to" and {@code x}. Either half may be empty.
 *
 * @param words plain text, which a printer must escape
 * @param math what follows the words, in the outline's notation
 */
public record Caption(String words, String math) {
    /** No caption. */
    public static final Caption NONE = of("");

    /** Words alone. */
    public static Caption of(String words) {
        return new Caption(words, "");
    }

    /** Whether there is nothing to print. */
    public boolean isEmpty() {
        return words.isEmpty() && math.isEmpty();
    }
}
