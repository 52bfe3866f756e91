package org.stepgrad.views.outline;

import java.io.IOException;
import java.io.UncheckedIOException;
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

    /** Writes entries somewhere. */
    @FunctionalInterface
    public interface Printer {
        /** Takes the next entry. */
        void print(Entry entry) throws IOException;
    }

    /** Prints the entries one by one, so that a long trace is never held whole. A bad option is refused before the first. */
    public void print(Printer printer) throws IOException {
        try {
            forEach(entry -> {
                try {
                    printer.print(entry);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            });
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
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
