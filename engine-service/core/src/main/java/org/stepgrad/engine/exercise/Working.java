package org.stepgrad.engine.exercise;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.explain.Descent;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Frame;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.operation.Rule;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Quantity;

/**
 * A sheet filled in by the engine's rules. Each entry has a result, and what is carried on to later entries, which may
 * differ: a learner carries on with what they wrote down.
 */
final class Working {
    /** Decides what later entries are worked out from. */
    @FunctionalInterface
    interface Carry {
        Carry EXACT = (entry, result) -> result;

        /** The result is absent where it cannot be worked out. */
        @Nullable
        NdArray of(Entry entry, @Nullable NdArray result);

        static Carry rounding(DoubleUnaryOperator rounding) {
            return (entry, result) -> result == null ? null : result.map(rounding);
        }
    }

    private final Sheet sheet;
    private final Map<String, NdArray> inputs;
    private final Carry carry;
    private final @Nullable NdArray[] results;
    private final @Nullable NdArray[] carried;
    private @Nullable Refusal failure;

    Working(Sheet sheet, Map<String, NdArray> inputs, Carry carry) {
        this.sheet = sheet;
        this.inputs = inputs;
        this.carry = carry;
        results = new NdArray[sheet.entries().size()];
        carried = new NdArray[results.length];
        sheet.entries().forEach(entry -> fill(entry, working -> byRule(entry)));
    }

    private Working(Working base) {
        sheet = base.sheet;
        inputs = base.inputs;
        carry = base.carry;
        results = base.results.clone();
        carried = base.carried.clone();
    }

    /** The same working with one slip. Only what the slip reaches is worked out again. */
    Working with(Slip slip) {
        Working slipped = new Working(this);
        boolean[] changed = new boolean[results.length];
        for (Entry entry : sheet.entries()) {
            Function<Working, NdArray> instead = slip.changes().get(entry.index());
            if (instead != null || anyOf(entry.needs(), changed)) {
                slipped.fill(entry, instead != null ? instead : working -> working.byRule(entry));
                // A slip in a value is judged where it is made: as the cause of a gradient it would be far-fetched.
                changed[entry.index()] = entry.kind() != Question.Kind.VALUE
                        && !Objects.equals(slipped.carried[entry.index()], carried[entry.index()]);
            }
        }
        return slipped;
    }

    private static boolean anyOf(List<Integer> indexes, boolean[] flags) {
        for (int index : indexes) {
            if (flags[index]) {
                return true;
            }
        }
        return false;
    }

    private void fill(Entry entry, Function<Working, NdArray> calculation) {
        NdArray result = null;
        try {
            result = isReady(entry) ? calculation.apply(this) : null;
        } catch (Refusal refusal) {
            // A drawn or a learner's number may be no valid index or class.
            failure = refusal;
        }
        results[entry.index()] = result;
        // An unsummed contribution still reaches its adjoint, but no rule can take a tensor of the wrong shape.
        boolean usable =
                result != null && (result.shape().equals(entry.shape()) || entry.kind() == Question.Kind.CONTRIBUTION);
        carried[entry.index()] = entry.isGiven() ? result : carry.of(entry, usable ? result : null);
    }

    private boolean isReady(Entry entry) {
        for (int need : entry.needs()) {
            if (carried[need] == null) {
                return false;
            }
        }
        return true;
    }

    NdArray byRule(Entry entry) {
        Node node = entry.node();
        return switch (entry.kind()) {
            case VALUE -> node.isComputed() ? node.operation().forward().evaluate(frame(node, null)) : given(node);
            case LOCAL -> Objects.requireNonNull(entry.rule().local()).evaluate(frame(node, null));
            case CONTRIBUTION -> contribution(entry, adjoint(node));
            case ADJOINT -> entry.isGiven() ? sheet.seed() : sum(entry, entry.needs());
            case UPDATE -> update(node, adjoint(node));
            case ORDER -> throw new IllegalArgumentException("An order is no entry");
        };
    }

    private NdArray given(Node node) {
        return node.role() == Quantity.Role.INPUT ? Objects.requireNonNull(inputs.get(node.id())) : node.given();
    }

    /** A contribution for some incoming adjoint. */
    NdArray contribution(Entry entry, NdArray incoming) {
        return rule(entry).evaluate(frame(entry.node(), incoming));
    }

    /** A contribution's rule, which holds the local derivative that was carried on. */
    Term rule(Entry contribution) {
        Rule rule = contribution.rule();
        return rule.local() == null ? rule.contribution() : Terms.withLocal(rule, carried(contribution.index() - 1));
    }

    /** Some of an adjoint's contributions, added up. */
    NdArray sum(Entry adjoint, List<Integer> contributions) {
        NdArray sum = null;
        for (int index : contributions) {
            sum = sum == null ? carried(index) : Algebra.add(sum, carried(index));
        }
        return sum == null ? NdArray.filled(adjoint.shape(), 0) : sum;
    }

    NdArray update(Node input, NdArray gradient) {
        Term rule = Descent.rule(input, Objects.requireNonNull(sheet.exercise().learningRate()));
        return rule.evaluate(new Frame(new NdArray[] {value(input)}, null, gradient));
    }

    /** A rule reads only what its entry needs, so the other operands may be absent. */
    Frame frame(Node node, @Nullable NdArray incoming) {
        NdArray[] operands = new NdArray[node.operands().size()];
        for (int i = 0; i < operands.length; i++) {
            NdArray operand = carried[node.operands().get(i).index()];
            operands[i] = operand != null
                    ? operand
                    : NdArray.filled(node.operands().get(i).shape(), Double.NaN);
        }
        return new Frame(operands, carried[node.index()], incoming);
    }

    NdArray value(Node node) {
        return carried(node.index());
    }

    NdArray adjoint(Node node) {
        return carried(sheet.adjoint(node).index());
    }

    /** What an earlier entry passed on. If that is nothing, a slip that reads it gives nothing either. */
    NdArray carried(int index) {
        NdArray value = carried[index];
        if (value == null) {
            throw new Refusal(Refusal.INVALID_INPUT, sheet.entries().get(index).id() + " cannot be worked out.");
        }
        return value;
    }

    /** What an entry's rule gave. */
    @Nullable
    NdArray result(Entry entry) {
        return results[entry.index()];
    }

    /** The result in a working that is known to have {@linkplain #flaw() no flaw}. */
    NdArray exact(Entry entry) {
        return Objects.requireNonNull(result(entry));
    }

    Map<String, NdArray> inputs() {
        return inputs;
    }

    /** Why these inputs make no exercise, or null if they do. */
    @Nullable
    String flaw() {
        if (failure != null) {
            return failure.detail();
        }
        for (Entry entry : sheet.entries()) {
            // A constant may be infinite, as the bound of a clamp or the filling of a mask is.
            if (!exact(entry).isFinite() && entry.node().role() != Quantity.Role.CONSTANT) {
                return "The " + (entry.kind() == Question.Kind.VALUE ? "value of " : "gradient at ")
                        + entry.node().id() + " is not a finite number.";
            }
        }
        return null;
    }

    /** The operations whose slope is a matter of convention at these values. */
    Stream<Node> kinks() {
        return sheet.plan().stages().stream()
                .map(BackwardPlan.Stage::through)
                .filter(node ->
                        carried[node.index()] != null && node.operation().isAtKink(frame(node, null)));
    }
}
