package org.stepgrad.engine.compile;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.compile.Item.Value;
import org.stepgrad.engine.formula.Index;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Placed;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.operation.Arguments;
import org.stepgrad.engine.operation.Definition;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.engine.tensor.Subscript;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Quantity;

/** Matches one call's arguments to its parameters, as Python does, and collects its operands. */
final class Binding implements Arguments {
    // Enough for every axis, and a new one beside each.
    private static final int MOST_SUBSCRIPTS = 2 * Shape.MOST_AXES;

    private final Definition definition;
    private final Placed place;
    private final Calls calls;
    private final Source source;
    private final @Nullable Item[] items;
    private final List<Value> operands = new ArrayList<>(2);
    private final List<Node> nodes = new ArrayList<>(2);

    Binding(Definition definition, List<Item.Argument> arguments, Placed place, Calls calls, Source source) {
        this.definition = definition;
        this.place = place;
        this.calls = calls;
        this.source = source;
        this.items = new Item[definition.parameters().size()];
        for (int i = 0; i < arguments.size(); i++) {
            Item.Argument argument = arguments.get(i);
            int position = argument.keyword().isEmpty() ? i : position(argument.keyword());
            if (position < 0) {
                String meant = Suggestions.closest(
                        argument.keyword(),
                        definition.parameters().stream()
                                .map(Definition.Parameter::name)
                                .toList());
                throw misuse(
                        argument.item(),
                        definition.name() + " has no argument " + argument.keyword() + "."
                                + (meant == null ? "" : " Did you mean " + meant + "?"));
            } else if (position >= items.length) {
                throw misuse(argument.item(), "This is one argument too many for " + definition.name() + ".");
            } else if (items[position] != null) {
                throw misuse(
                        argument.item(),
                        "The argument " + definition.parameters().get(position).name() + " is given twice.");
            }
            items[position] = argument.item();
        }
    }

    private Refusal misuse(Placed where, String detail) {
        return source.refusal(Refusal.INVALID_ARGUMENT, where, detail + " It is written " + definition.usage() + ".");
    }

    private int position(String parameter) {
        for (int i = 0; i < items.length; i++) {
            if (definition.parameters().get(i).name().equals(parameter)) {
                return i;
            }
        }
        return -1;
    }

    List<Value> operands() {
        return operands;
    }

    List<Node> nodes() {
        return nodes;
    }

    private Item written(String parameter) {
        Item item = items[position(parameter)];
        if (item == null) {
            throw misuse(place, definition.name() + " needs its argument " + parameter + ".");
        }
        return item;
    }

    /** The default's text, if the caller left the parameter to it. */
    private @Nullable String defaulted(String parameter) {
        int position = position(parameter);
        return items[position] == null ? definition.parameters().get(position).defaultValue() : null;
    }

    @Override
    public boolean has(String parameter) {
        Item item = items[position(parameter)];
        return item != null && !item.isWord("None");
    }

    @Override
    public Term tensor(String parameter) {
        String fallback = defaulted(parameter);
        return fallback != null ? Term.number(Double.parseDouble(fallback)) : operand(written(parameter));
    }

    private Term operand(Item item) {
        Value value = calls.tensor(item);
        operands.add(value);
        nodes.add(value.node());
        return value.node().asOperand(nodes.size() - 1);
    }

    @Override
    public List<Term> tensors(String parameter) {
        Item item = written(parameter);
        List<Term> terms = new ArrayList<>();
        if (item instanceof Item.Several several && !several.items().isEmpty()) {
            several.items().forEach(part -> terms.add(operand(part)));
        } else if (item instanceof Value value && !value.node().shape().isScalar()) {
            // A list of equal shapes became a tensor when it was given a name; its parts are its rows.
            boolean list = value.node().is("list");
            for (int row = 0; row < value.node().shape().length(0); row++) {
                terms.add(operand(
                        list
                                ? new Value(value.node().operands().get(row), item)
                                : calls.apply("index", item, item, calls.number(row, item))));
            }
        } else {
            throw misuse(item, definition.name() + " takes a list of tensors, such as [a, b].");
        }
        return terms;
    }

    @Override
    public int integer(String parameter) {
        String fallback = defaulted(parameter);
        return fallback != null ? Integer.parseInt(fallback) : calls.numbers().integer(written(parameter), parameter);
    }

    @Override
    public int[] integers(String parameter) {
        return defaulted(parameter) != null
                ? new int[] {integer(parameter)}
                : calls.numbers().integers(written(parameter), parameter);
    }

    @Override
    public boolean flag(String parameter) {
        String fallback = defaulted(parameter);
        if (fallback != null) {
            return fallback.equals("True");
        }
        Item item = written(parameter);
        if (!item.isWord("True") && !item.isWord("False")) {
            throw misuse(item, parameter + " must be True or False.");
        }
        return item.isWord("True");
    }

    @Override
    public @Nullable String word(String parameter) {
        String fallback = defaulted(parameter);
        if (fallback != null) {
            return fallback.startsWith("\"") ? fallback.replace("\"", "") : null;
        }
        return written(parameter) instanceof Item.Word word && word.quoted() ? word.text() : null;
    }

    @Override
    public Index index(String parameter, Shape shape) {
        Item whole = written(parameter);
        List<Item> written = whole instanceof Item.Several several ? several.items() : List.of(whole);
        if (written.isEmpty() || written.size() > MOST_SUBSCRIPTS) {
            throw source.refusal(
                    Refusal.INVALID_ARGUMENT,
                    whole,
                    written.isEmpty()
                            ? "An index is missing between the brackets."
                            : "These are too many indices for shape " + shape + ".");
        }
        List<Subscript> subscripts = new ArrayList<>();
        List<Term> lookups = new ArrayList<>();
        for (Item item : written) {
            if (item instanceof Item.Slice slice) {
                subscripts.add(slice.range());
            } else if (item.isWord("None") || item.isWord("...")) {
                subscripts.add(item.isWord("None") ? Subscript.Filler.NEW_AXIS : Subscript.Filler.ELLIPSIS);
            } else if (item instanceof Value value
                    && value.node().role() == Quantity.Role.CONSTANT
                    && value.node().shape().isScalar()) {
                subscripts.add(new Subscript.At(calls.numbers().integer(item, "An index")));
            } else {
                Term lookup = operand(item);
                // In NumPy a mask selects; as positions, its 0s and 1s would silently pick something else.
                if (nodes.get(nodes.size() - 1).isMask()) {
                    throw source.refusal(
                            Refusal.INVALID_ARGUMENT,
                            item,
                            "A mask cannot be an index, since the result's shape would depend on the values. Use where(mask, a, b), or multiply by the mask.");
                }
                lookups.add(lookup);
                subscripts.add(new Subscript.Lookup(lookup.shape()));
            }
        }
        return new Index(shape, subscripts, lookups);
    }
}
