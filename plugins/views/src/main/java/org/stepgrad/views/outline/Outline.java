package org.stepgrad.views.outline;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Notation;

/**
 * The trace of a computation in one notation. In LaTeX, all its mathematics has passed {@link
 * org.stepgrad.spi.notation.LatexCheck}.
 *
 * @param notation mathbook, code or LaTeX
 * @param options read for {@link Option#PRECISION}, {@link #NUMBERS} and {@link #PATHS}
 */
public record Outline(Computation document, Notation notation, Options options) {
    /** Turned off, it leaves the rules alone. */
    public static final Option NUMBERS = Option.flag("numbers", "Show the values as well as the rules", true);

    /** Names the input whose chain rule is written out. */
    public static final Option PATHS =
            Option.text("paths", "An input whose chain rule is written out as a sum over paths");

    /** What a renderer of the trace declares. */
    public static final List<Option> OPTIONS = List.of(Option.NOTATION, Option.PRECISION, NUMBERS, PATHS);

    private static final int CHUNK = 1 << 16;
    // About what a scalar step takes as text.
    private static final int STEP_LENGTH = 200;

    /** Turns entries into text. */
    @FunctionalInterface
    public interface Printer {
        /** Appends one entry. */
        void print(Entry entry, StringBuilder text);
    }

    /** Writes the printer's text as UTF-8 in chunks, so that a long trace is never held whole. A bad option is refused before any. */
    public void write(Printer printer, OutputStream out) throws IOException {
        StringBuilder text =
                new StringBuilder(Math.min(CHUNK, STEP_LENGTH * document.steps().size()));
        try {
            forEach(entry -> {
                printer.print(entry, text);
                if (text.length() > CHUNK) {
                    flush(text, out);
                }
            });
            flush(text, out);
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
    }

    private static void flush(StringBuilder text, OutputStream out) {
        try {
            out.write(text.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        text.setLength(0);
    }

    /** Hands over the entries one by one. */
    public void forEach(Consumer<Entry> printer) {
        new Walk(
                        document,
                        new Typesetter(document, notation, options.integer(Option.PRECISION), options.flag(NUMBERS)),
                        printer)
                .run(options.text(PATHS));
    }

    /** All the entries, in reading order. */
    public List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        forEach(entries::add);
        return entries;
    }
}
