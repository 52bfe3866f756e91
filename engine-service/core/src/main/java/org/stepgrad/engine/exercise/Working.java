package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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
    // What is carried when no slip is being followed.
    private final @Nullable NdArray[] settled;
    private @Nullable Refusal lastFailure;

    Working(Sheet sheet, Map<String, NdArray> inputs, Carry carry) {
        this.sheet = sheet;
        this.inputs = inputs;
        this.carry = carry;
        results = new NdArray[sheet.entries().size()];
        carried = new NdArray[results.length];
        for (Entry entry : sheet.entries()) {
            results[entry.index()] = attempt(entry, null);
            carried[entry.index()] = passedOn(entry, results[entry.index()]);
        }
        settled = carried.clone();
    }

    /** An entry, and the other result that a slip gives it. */
    record Effect(Entry entry, NdArray result) {}

    /**
     * What a slip changes, in the order of the sheet. Only what it reaches is worked out again.
     *
     * @param reach how many entries to work out at most; a slip that is made everywhere is followed to the end
     */
    List<Effect> effects(Slip slip, int reach) {
        List<Effect> effects = new ArrayList<>();
        BitSet reached = slip.places();
        int left = slip.site() == null ? results.length : reach;
        for (int index = reached.nextSetBit(0); index >= 0 && left-- > 0; index = reached.nextSetBit(index + 1)) {
            Entry entry = sheet.entries().get(index);
            NdArray result = attempt(entry, slip.changes().get(index));
            if (!isSame(result, results[index])) {
                if (result != null) {
                    effects.add(new Effect(entry, result));
                }
                // A slip in a value is judged where it is made: as the cause of a gradient it would be far-fetched.
                NdArray passed = entry.kind() == Question.Kind.VALUE ? settled[index] : passedOn(entry, result);
                if (!isSame(passed, settled[index])) {
                    carried[index] = passed;
                    reached.or(sheet.readers(entry));
                }
            }
        }
        for (int index = reached.nextSetBit(0); index >= 0; index = reached.nextSetBit(index + 1)) {
            carried[index] = settled[index];
        }
        return effects;
    }

    static boolean isSame(@Nullable NdArray one, @Nullable NdArray other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        return Arrays.equals(one.elements(), other.elements()) && one.shape().equals(other.shape());
    }

    /** An entry's result, by its rule unless another way is given. */
    private @Nullable NdArray attempt(Entry entry, @Nullable Function<Working, NdArray> instead) {
        try {
            return !isReady(entry) ? null : instead == null ? byRule(entry) : instead.apply(this);
        } catch (Refusal refusal) {
            // A drawn or a learner's number may be no valid index or class.
            lastFailure = refusal;
            return null;
        }
    }

    private @Nullable NdArray passedOn(Entry entry, @Nullable NdArray result) {
        // An unsummed contribution still reaches its adjoint, but no rule can take a tensor of the wrong shape.
        boolean usable =
                result != null && (result.shape().equals(entry.shape()) || entry.kind() == Question.Kind.CONTRIBUTION);
        return entry.isGiven() ? result : carry.of(entry, usable ? result : null);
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
            case VALUE -> node.isComputed() ? node.operation().forward().evaluate(frame(node)) : given(node);
            case LOCAL -> Objects.requireNonNull(entry.rule().local()).evaluate(frame(node));
            case CONTRIBUTION -> contribution(entry, adjoint(node));
            case ADJOINT -> entry.isGiven() ? sheet.seed() : sum(entry, entry.needs());
            case UPDATE -> update(node, adjoint(node));
            case ORDER -> throw new IllegalArgumentException("An order is no entry");
        };
    }

    private NdArray given(Node node) {
        NdArray input = node.role() == Quantity.Role.INPUT ? inputs.get(node.id()) : null;
        return input != null ? input : node.given();
    }

    /** A contribution for some incoming adjoint. */
    NdArray contribution(Entry entry, NdArray incoming) {
        return contribution(entry, sheet.rule(entry), incoming);
    }

    /** A contribution by its {@linkplain Sheet#rule rule}, or by one that was rewritten from it. */
    NdArray contribution(Entry entry, Term rule, NdArray incoming) {
        NdArray[] operands =
                entry.rule().local() == null ? operands(entry.node()) : new NdArray[] {carried(entry.index() - 1)};
        return rule.evaluate(new Frame(operands, carried[entry.node().index()], incoming));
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

    private Frame frame(Node node) {
        return new Frame(operands(node), carried[node.index()], null);
    }

    /** A rule reads only what its entry needs, so the other operands may be absent. */
    private NdArray[] operands(Node node) {
        NdArray[] operands = new NdArray[node.operands().size()];
        for (int i = 0; i < operands.length; i++) {
            NdArray operand = carried[node.operands().get(i).index()];
            operands[i] = operand != null
                    ? operand
                    : NdArray.filled(node.operands().get(i).shape(), Double.NaN);
        }
        return operands;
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
        if (Arrays.asList(results).contains(null)) {
            return Objects.requireNonNull(lastFailure).detail();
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
                        carried[node.index()] != null && node.operation().isAtKink(frame(node)));
    }
}
