package org.stepgrad.views.outline;

import org.stepgrad.spi.notation.Phrase;
import org.stepgrad.spi.notation.PhraseBuilder;

/** A heading or a label: "Contribution to" and {@code x}. Either half may be empty. */
public final class Caption {
    /** No caption. */
    public static final Caption NONE = of("");

    private static final Phrase SPACE = Phrase.of(" ");

    private final Phrase words;
    private final Phrase math;

    private Caption(Phrase words, Phrase math) {
        this.words = words;
        this.math = math;
    }

    /** Words alone. */
    static Caption of(String words) {
        return new Caption(Phrase.of(words), Phrase.EMPTY);
    }

    /** These words, followed by some mathematics. */
    Caption about(Phrase subject) {
        return new Caption(words, subject);
    }

    /** Plain text, which a printer must escape. */
    public String words() {
        return words.toString();
    }

    /** What follows the words, in the outline's notation. */
    public String math() {
        return math.toString();
    }

    /** Whether there is nothing to print. */
    public boolean isEmpty() {
        return words.isEmpty() && math.isEmpty();
    }

    /** The columns that {@link #appendTo} takes. */
    public int width() {
        return math.isEmpty() ? words.width() : words.width() + SPACE.width() + math.width();
    }

    /** Writes both halves as plain text. */
    public PhraseBuilder appendTo(PhraseBuilder page) {
        return math.isEmpty()
                ? page.append(words)
                : page.append(words).append(SPACE).append(math);
    }
}
