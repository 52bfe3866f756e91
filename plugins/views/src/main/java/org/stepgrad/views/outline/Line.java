package org.stepgrad.views.outline;

import java.util.Arrays;
import java.util.List;

/**
 * One statement of the trace.
 *
 * @param label empty where the line needs none, or continues the line before
 * @param terms empty in a line of prose, such as a note
 * @param remark plain text after the terms, which a printer must escape; often empty
 */
public record Line(Caption label, List<Term> terms, String remark) {
    /** The label of a line that holds one of the document's notes. */
    public static final Caption NOTE = Caption.of("Note");

    static Line of(Caption label, Term... terms) {
        // List.of has two classes, and a third kind of list would keep a printer's calls from being inlined.
        return new Line(label, Arrays.asList(terms), "");
    }

    static Line prose(Caption label, String remark) {
        return new Line(label, List.of(), remark);
    }
}
