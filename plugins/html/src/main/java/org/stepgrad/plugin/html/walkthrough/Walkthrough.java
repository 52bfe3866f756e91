package org.stepgrad.plugin.html.walkthrough;

import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.stepgrad.drawing.Drawing;
import org.stepgrad.drawing.Markup;
import org.stepgrad.drawing.Theme;
import org.stepgrad.plugin.html.Assets;
import org.stepgrad.plugin.html.OfflinePage;
import org.stepgrad.plugin.html.Template.Slot;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.views.outline.Entry;
import org.stepgrad.views.outline.Outline;

/** Writes the page. All of it can be read as it stands; its script adds the stepping and sets the mathematics. */
public final class Walkthrough {
    // The graph shares a screen with the trace, so it turns downwards sooner than it would alone.
    private static final double GRAPH_ROOM = 900;
    // The LaTeX more than doubles the trace, so a longer one stays in plain notation.
    private static final int MOST_STEPS_TYPESET = 2_000;

    private static final OfflinePage PLAIN =
            OfflinePage.of(Walkthrough.class, "camera", "entries", "stepper").withStyle(Theme.stylesheet());
    private static final OfflinePage TYPESET = PLAIN.withStyle(Katex.STYLE).withLibrary(Katex.SCRIPT);
    private static final String KEY = Assets.text(Walkthrough.class, "key.html");

    private final Computation document;
    private final Options options;

    /** The walkthrough of a document. */
    public Walkthrough(Computation document, Options options) {
        this.document = document;
        this.options = options;
    }

    /** Writes it. */
    public void write(Writer out) throws IOException {
        Drawing drawing = new Drawing(document, options, GRAPH_ROOM);
        List<Entry> latex = latex();
        String title = (document.mode() == Mode.FORWARD ? "Computing " : "Backpropagation from ") + document.output();
        OfflinePage page = latex.isEmpty() ? PLAIN : TYPESET;
        page.write(
                Map.of(
                        "title", Slot.of(Markup.escape(title)),
                        "graph", Slot.of(drawing.svgElement()),
                        "key", Slot.of(drawing.graph().hasBackward() ? KEY : ""),
                        "omission", Slot.of(Markup.escape(drawing.graph().omission())),
                        "trace", trace -> writeTrace(latex.iterator(), trace)),
                out);
    }

    /** The trace once more for KaTeX to set, or nothing if it is to stay plain. */
    private List<Entry> latex() {
        if (options.notation() == Notation.CODE || document.steps().size() > MOST_STEPS_TYPESET) {
            return List.of();
        }
        try {
            return new Outline(document, Notation.LATEX, options).entries();
        } catch (Refusal refusal) {
            // A posted document's LaTeX may be unsafe while its plain spelling is fine. Any other cause comes up again.
            return List.of();
        }
    }

    private void writeTrace(Iterator<Entry> latex, Writer out) throws IOException {
        EntryPrinter printer = new EntryPrinter(document);
        new Outline(document, options.notation(), options)
                .print(entry -> out.append(printer.print(entry, latex.hasNext() ? latex.next() : null)));
    }
}
