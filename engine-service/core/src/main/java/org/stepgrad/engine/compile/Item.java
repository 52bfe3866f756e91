package org.stepgrad.engine.compile;

import java.util.List;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Placed;
import org.stepgrad.engine.tensor.Subscript;

/** What an expression stands for while the graph is built: a quantity, or something that only an argument can be. */
sealed interface Item extends Placed {
    /** A quantity. */
    record Value(Node node, int start, int end) implements Item {
        Value(Node node, Placed place) {
            this(node, place.start(), place.end());
        }
    }

    /** A list or a tuple. */
    record Several(List<Item> items, boolean square, int start, int end) implements Item {}

    /** {@code None}, {@code True}, {@code False}, {@code ...} or a quoted word. */
    record Word(String text, boolean quoted, int start, int end) implements Item {}

    /** A slice whose bounds are known. */
    record Slice(Subscript.Range range, int start, int end) implements Item {}

    /** An argument of a call; the keyword is empty for a positional one. */
    record Argument(String keyword, Item item) {
        Argument(Item item) {
            this("", item);
        }
    }

    default boolean isWord(String text) {
        return this instanceof Word word && !word.quoted() && word.text().equals(text);
    }

    /** The same thing, mentioned somewhere else. */
    default Item at(Placed place) {
        if (this instanceof Value value) {
            return new Value(value.node(), place);
        } else if (this instanceof Several several) {
            return new Several(several.items(), several.square(), place.start(), place.end());
        }
        return this instanceof Word word ? new Word(word.text(), word.quoted(), place.start(), place.end()) : this;
    }
}
