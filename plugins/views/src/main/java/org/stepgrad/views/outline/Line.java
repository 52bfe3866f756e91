package org.stepgrad.views.outline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stepgrad.spi.notation.Phrase;
import org.stepgrad.spi.notation.PhraseBuilder;

/** One statement of the trace: a label, then terms, a remark or both. It is complete once a printer has it. */
public final class Line {
    /** The label of a line that holds one of the document's notes. */
    public static final Caption NOTE = Caption.of("Note");

    private static final int USUAL_TERMS = 4;

    private final Caption label;
    // Each term's sign, then its mathematics.
    private Phrase[] phrases = new Phrase[2 * USUAL_TERMS];
    private int count;
    private long width;
    private String remark = "";

    Line(Caption label) {
        this.label = label;
    }

    /** Adds the first term, which has no sign. */
    Line of(Phrase math) {
        return add(Phrase.EMPTY, math);
    }

    Line then(Sign sign, Phrase math) {
        return add(sign.spaced(count == 0), math);
    }

    Line equalTo(Phrase math) {
        return then(Sign.EQUALS, math);
    }

    /** Adds {@code = 42}, or {@code ≈ 0.3333}. */
    Line equalTo(Shown value) {
        return then(value.equality(), value.text());
    }

    private Line add(Phrase sign, Phrase math) {
        if (count == phrases.length) {
            phrases = Arrays.copyOf(phrases, 2 * count);
        }
        phrases[count++] = sign;
        phrases[count++] = math;
        width += sign.width() + math.width();
        return this;
    }

    void remark(String text) {
        remark = text;
    }

    /** Empty where the line needs none, or continues the line before. */
    public Caption label() {
        return label;
    }

    /** Whether it has no terms, as a note has none. */
    public boolean isProse() {
        return count == 0;
    }

    /** The sides of its equations. */
    public List<Term> terms() {
        List<Term> terms = new ArrayList<>(count / 2);
        for (int i = 0; i < count; i += 2) {
            terms.add(new Term(phrases[i].toString(), phrases[i + 1].toString()));
        }
        return terms;
    }

    /** Plain text after the terms, which a printer must escape; often empty. */
    public String remark() {
        return remark;
    }

    /** The columns that the terms take on one line: at least {@link Phrase#UNBOUNDED} if one has several. */
    public long width() {
        return width;
    }

    /** Writes the terms as one line of plain text. */
    public void appendTo(PhraseBuilder page) {
        for (int i = count > 0 && phrases[0].isEmpty() ? 1 : 0; i < count; i++) {
            page.append(phrases[i]);
        }
    }
}
