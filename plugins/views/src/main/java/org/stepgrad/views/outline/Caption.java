package org.stepgrad.views.outline;

import java.util.stream.IntStream;
import org.stepgrad.spi.notation.Phrase;
import org.stepgrad.spi.notation.PhraseBuilder;

/** A heading or a label: "Contribution to" and {@code x}. Either half may be empty. */
public final class Caption {
    /** No caption. */
    public static final Caption NONE = of("");

    private static final Phrase SPACE = Phrase.of(" ");

    private static final Phrase[] FIRST_NUMBERS =
            IntStream.range(0, 100).mapToObj(Caption::ordinal).toArray(Phrase[]::new);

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

    /** As the heading of a step: "3. Multiply". */
    Caption numbered(int number) {
        return new Caption(
                (number < FIRST_NUMBERS.length ? FIRST_NUMBERS[number] : ordinal(number)).followedBy(words), math);
    }

    private static Phrase ordinal(int number) {
        return Phrase.of(number + ". ");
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
