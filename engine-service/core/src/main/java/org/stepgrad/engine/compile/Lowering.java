package org.stepgrad.engine.compile;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.language.Connective;
import org.stepgrad.engine.language.Expression;
import org.stepgrad.engine.language.Library;
import org.stepgrad.engine.language.Placed;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.language.Vocabulary;
import org.stepgrad.engine.tensor.Subscript;
import org.stepgrad.spi.Refusal;

/** Turns expressions into items, adding their operations to the graph in the order that they are evaluated. */
final class Lowering {
    private final Source source;
    private final Scope scope;
    private final Calls calls;
    private final Builtins builtins;
    private final Dialects dialects;
    private final Blackboard blackboard;

    Lowering(Source source, Scope scope, Calls calls, boolean usesTorch) {
        this.source = source;
        this.scope = scope;
        this.calls = calls;
        this.builtins = new Builtins(source, calls);
        this.dialects = new Dialects(source, calls, builtins, usesTorch);
        this.blackboard = new Blackboard(source, calls);
    }

    Item item(Expression expression) {
        if (expression instanceof Expression.Name name) {
            return variable(name);
        } else if (expression instanceof Expression.Chain chain) {
            Item left = item(chain.first());
            for (Expression.Link link : chain.links()) {
                left = blackboard.connect(calls.tensor(left), link.connective(), calls.tensor(item(link.operand())));
            }
            return left;
        } else if (expression instanceof Expression.Group group) {
            return item(group.inner()).at(group);
        } else if (expression instanceof Expression.Constant constant) {
            return calls.constant(constant.spelling(), constant.value(), constant);
        } else if (expression instanceof Expression.Call call) {
            return dialects.call(call.library(), call.function(), arguments(new ArrayList<>(), call.arguments()), call);
        } else if (expression instanceof Expression.Suffixed suffixed) {
            Item base = item(suffixed.base());
            for (Expression.Suffix suffix : suffixed.suffixes()) {
                base = suffixed(base, suffix);
            }
            return base;
        } else if (expression instanceof Expression.Sequence sequence) {
            List<Item> items = new ArrayList<>();
            for (Expression each : sequence.items()) {
                items.add(item(each));
            }
            return new Item.Several(items, sequence.square(), sequence.start(), sequence.end());
        } else if (expression instanceof Expression.Slice slice) {
            return new Item.Slice(
                    new Subscript.Range(bound(slice.from()), bound(slice.to()), bound(slice.step())),
                    slice.start(),
                    slice.end());
        } else if (expression instanceof Expression.Assigned assigned) {
            return calls.apply(
                    "assign",
                    assigned,
                    variable(assigned.target()),
                    item(assigned.subscripts()),
                    item(assigned.value()));
        }
        Expression.Word word = (Expression.Word) expression;
        return new Item.Word(word.text(), word.quoted(), word.start(), word.end());
    }

    private Item variable(Expression.Name name) {
        Item item = scope.read(name);
        if (item != null) {
            return item;
        }
        Expression.Constant constant = Vocabulary.constant(name.key(), name);
        if (constant == null) {
            throw scope.unknown(name);
        }
        return item(constant);
    }

    private @Nullable Integer bound(@Nullable Expression expression) {
        Item item = expression == null ? null : item(expression);
        return item == null || item.isWord("None") ? null : calls.numbers().integer(item, "A slice's bound");
    }

    private List<Item.Argument> arguments(List<Item.Argument> arguments, List<Expression.Argument> written) {
        for (Expression.Argument argument : written) {
            arguments.add(new Item.Argument(argument.keyword(), item(argument.value())));
        }
        return arguments;
    }

    private Item suffixed(Item base, Expression.Suffix suffix) {
        Placed whole = base.through(suffix);
        if (suffix instanceof Expression.Subscripts subscripts) {
            Item.Several items = (Item.Several) item(subscripts.items());
            if (base instanceof Item.Several several
                    && items.items().size() == 1
                    && (!several.square() || !calls.isRegular(several))) {
                return element(several, items.items().get(0)).at(whole);
            }
            return calls.apply("index", whole, base, items);
        } else if (suffix instanceof Expression.Superscript superscript) {
            return blackboard.connect(calls.tensor(base), Connective.CARET, calls.tensor(item(superscript.exponent())));
        } else if (suffix instanceof Expression.Method method) {
            return dialects.call(
                    Library.METHOD,
                    method.name(),
                    arguments(new ArrayList<>(List.of(new Item.Argument(base))), method.arguments()),
                    whole);
        }
        return builtins.attribute(calls.tensor(base), ((Expression.Attribute) suffix).name(), suffix, whole);
    }

    /** One item of a tuple, such as {@code x.shape[0]}. */
    private Item element(Item.Several several, Item index) {
        int size = several.items().size();
        int position = calls.numbers().integer(index, "The index of a tuple");
        if (position < -size || position >= size) {
            throw source.refusal(
                    Refusal.INVALID_ARGUMENT,
                    index,
                    source.quoted(several) + " has " + size + " items, so there is no item " + position + ".");
        }
        return several.items().get(Math.floorMod(position, size));
    }
}
