package org.stepgrad.plugin.html;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** An HTML file with {@code {{name}}} slots. What goes into a slot is never searched for more slots. */
public final class Template {
    private static final Pattern BRACES = Pattern.compile("\\{\\{|}}");

    /** Writes what goes in one slot. */
    @FunctionalInterface
    public interface Slot {
        /** Writes markup, with any user's text in it escaped. */
        void write(Writer out) throws IOException;

        /** Markup that is ready. */
        static Slot of(String markup) {
            return out -> out.write(markup);
        }
    }

    // Markup and the names of slots, by turns.
    private final List<String> pieces;

    /** The template in a file beside a class. */
    public Template(Class<?> owner, String name) {
        pieces = List.of(BRACES.split(Assets.text(owner, name), -1));
    }

    /** Writes the page. */
    public void write(Map<String, Slot> slots, Writer out) throws IOException {
        for (int i = 0; i < pieces.size(); i++) {
            if (i % 2 == 0) {
                out.write(pieces.get(i));
            } else {
                Objects.requireNonNull(slots.get(pieces.get(i)), pieces.get(i)).write(out);
            }
        }
    }
}
