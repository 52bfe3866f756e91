package org.stepgrad.views.graph;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a node says. Every string is plain text, which a printer must escape.
 *
 * @param caption a word or two above the lines, such as "Output"; usually empty
 */
public record Label(String caption, List<Line> lines) {
    /**
     * A formula, a value, or one and then the other: {@code ∂n2/∂y = n1}, {@code =}, {@code 9}.
     *
     * @param relation between text and value: an equals sign, or its approximate form if the value is rounded
     */
    public record Line(
            String text, String relation, @Nullable Value value) {
        /** A line with no value. */
        public Line(String text) {
            this(text, "", null);
        }

        /** The line as text. A matrix starts on a line of its own. */
        public String plain() {
            if (value == null || text.isEmpty()) {
                return value == null ? text : value.text();
            }
            return text + " " + relation + (value.text().indexOf('\n') < 0 ? " " : "\n") + value.text();
        }
    }

    /** The caption and the lines as text, with a matrix's rows on lines of their own. */
    public String plain() {
        List<String> texts = new ArrayList<>();
        if (!caption.isEmpty()) {
            texts.add(caption);
        }
        lines.forEach(line -> texts.add(line.plain()));
        return String.join("\n", texts);
    }
}
