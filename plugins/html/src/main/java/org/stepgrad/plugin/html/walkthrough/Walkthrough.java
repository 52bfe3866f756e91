package org.stepgrad.plugin.html.walkthrough;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stepgrad.drawing.Drawing;
import org.stepgrad.drawing.Markup;
import org.stepgrad.drawing.Theme;
import org.stepgrad.plugin.html.Assets;
import org.stepgrad.plugin.html.Template;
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
    // Typeset, a step is hundreds of elements. A longer trace would swamp a browser, so it stays in plain notation.
    private static final int MOST_STEPS_TYPESET = 2_000;

    private static final Template PAGE = new Template(Walkthrough.class, "page.html");
    private static final String STYLE = Assets.text(Walkthrough.class, "page.css") + Theme.stylesheet();
    private static final String SCRIPT = Stream.of("camera.js", "typeset.js", "stepper.js")
            .map(name -> Assets.text(Walkthrough.class, name))
            .collect(Collectors.joining("\n"));
    private static final String POLICY_SOURCE = Assets.policySource(SCRIPT);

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
        boolean typeset = !latex.isEmpty();
        boolean forward = document.mode() == Mode.FORWARD;
        PAGE.write(
                Map.of(
                        "title",
                                Slot.of(Markup.escape(
                                        (forward ? "Computing " : "Backpropagation from ") + document.output())),
                        "scripts", Slot.of(typeset ? POLICY_SOURCE + " " + Katex.POLICY_SOURCE : POLICY_SOURCE),
                        "style", Slot.of(typeset ? Katex.STYLE + STYLE : STYLE),
                        "notation", Slot.of(options.notation().id()),
                        "graph", Slot.of(drawing.svgElement()),
                        "key", Slot.of(drawing.graph().hasBackward() ? Assets.text(Walkthrough.class, "key.html") : ""),
                        "omission", Slot.of(Markup.escape(drawing.graph().omission())),
                        "trace", page -> writeTrace(latex.iterator(), page),
                        "katex", Slot.of(typeset ? "<script>" + Katex.SCRIPT + "</script>" : ""),
                        "script", Slot.of(SCRIPT)),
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
        try {
            new Outline(document, options.notation(), options).forEach(entry -> {
                try {
                    out.append(printer.print(entry, latex.hasNext() ? latex.next() : null));
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            });
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
    }
}
