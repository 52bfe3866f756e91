package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.tensor.Broadcasting;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;

/** Lists the slips that a sheet invites. Where several give the same number, the earlier one is the likelier. */
final class Slips {
    // Past this many users, only the trace's own order is tried, with the last few still to come.
    private static final int MOST_USERS_IN_ANY_ORDER = 4;
    private static final Set<String> TRANSPOSES = Set.of("transpose", "transpose_each");

    private final Sheet sheet;
    private final List<Slip> likely = new ArrayList<>();
    private final List<Slip> unlikely = new ArrayList<>();
    private final Map<Mistake, Map<Integer, Function<Working, NdArray>>> habits = new EnumMap<>(Mistake.class);

    private Slips(Sheet sheet) {
        this.sheet = sheet;
    }

    static List<Slip> of(Sheet sheet) {
        Slips slips = new Slips(sheet);
        slips.each(Question.Kind.UPDATE, slips::misupdate);
        slips.each(Question.Kind.ADJOINT, slips::overwrite);
        slips.each(Question.Kind.ADJOINT, slips::goEarly);
        slips.each(Question.Kind.CONTRIBUTION, slips::forgetIncoming);
        slips.each(Question.Kind.CONTRIBUTION, slips::dropTranspose);
        slips.each(Question.Kind.CONTRIBUTION, slips::dropSum);
        slips.each(Question.Kind.CONTRIBUTION, slips::flipContribution);
        slips.each(Question.Kind.CONTRIBUTION, slips::passValue);
        sheet.entries().stream().filter(entry -> !entry.isGiven()).forEach(slips::miswrite);
        slips.habits.forEach(slips::addHabit);
        return Stream.concat(slips.likely.stream(), slips.unlikely.stream()).toList();
    }

    private void each(Question.Kind kind, Consumer<Entry> lister) {
        sheet.entries().stream()
                .filter(entry -> entry.kind() == kind && !entry.isGiven())
                .forEach(lister);
    }

    private static Slip slip(Mistake mistake, Entry site, String feedback, Function<Working, NdArray> instead) {
        return new Slip(mistake, site, feedback, Map.of(site.index(), instead));
    }

    /** Adds a slip that a learner who makes it once tends to make everywhere. */
    private void addHabitual(Slip slip) {
        likely.add(slip);
        habits.computeIfAbsent(slip.mistake(), mistake -> new HashMap<>()).putAll(slip.changes());
    }

    private void addHabit(Mistake mistake, Map<Integer, Function<Working, NdArray>> changes) {
        String feedback = switch (mistake) {
            case OVERWROTE_INSTEAD_OF_ADDING ->
                "This is what comes out if each contribution replaces the one before. Where a quantity is used more than once, add them all.";
            case FORGOT_INCOMING_ADJOINT ->
                "This uses local derivatives alone. Multiply each one by the adjoint that comes in from the operation's result.";
            case MISSING_TRANSPOSE ->
                "This is what comes out with no transposes. Going back through a matrix product transposes the other factor.";
            default ->
                "This is what comes out if nothing that was broadcast is summed. Add up over the axes along which an operand was repeated.";
        };
        if (changes.size() > 1) {
            likely.add(new Slip(mistake, null, feedback, changes));
        }
    }

    private Node user(int contribution) {
        return sheet.entries().get(contribution).node();
    }

    /** Whether one operation has to wait for another in every backward pass. */
    private boolean waitsFor(Node one, Node other) {
        return sheet.dependsOn(other.index(), one.index());
    }

    private void overwrite(Entry adjoint) {
        List<Integer> contributions = adjoint.needs();
        if (contributions.size() < 2) {
            return;
        }
        String name = adjoint.node().id();
        for (int i = contributions.size() - 1; i >= 0; i--) {
            int kept = contributions.get(i);
            Slip slip = slip(
                    Mistake.OVERWROTE_INSTEAD_OF_ADDING,
                    adjoint,
                    name + " is used " + (contributions.size() == 2 ? "twice" : contributions.size() + " times")
                            + ", and this keeps just one contribution, from "
                            + user(kept).id() + ". Add them all: a later one does not replace an earlier one.",
                    working -> working.carried(kept));
            boolean canBeLast = contributions.stream().noneMatch(other -> waitsFor(user(other), user(kept)));
            if (i == contributions.size() - 1) {
                addHabitual(slip);
            } else {
                (canBeLast || !adjoint.node().isComputed() ? likely : unlikely).add(slip);
            }
        }
        // In x·x + x, a learner may take 2x as one contribution.
        contributions.stream()
                .collect(Collectors.groupingBy(this::user, LinkedHashMap::new, Collectors.toList()))
                .forEach((user, kept) -> {
                    if (kept.size() > 1 && kept.size() < contributions.size()) {
                        likely.add(slip(
                                Mistake.OVERWROTE_INSTEAD_OF_ADDING,
                                adjoint,
                                "This keeps just what " + user.id() + " sends to " + name
                                        + ", which has other users too. Add every contribution: a later one does not replace an earlier one.",
                                working -> working.sum(adjoint, kept)));
                    }
                });
    }

    private void goEarly(Entry adjoint) {
        Node node = adjoint.node();
        if (!node.isComputed()) {
            return;
        }
        List<Node> users = adjoint.needs().stream().map(this::user).distinct().toList();
        for (List<Node> gone : mayHaveGone(users)) {
            List<Integer> arrived = adjoint.needs().stream()
                    .filter(contribution -> gone.contains(user(contribution)))
                    .toList();
            String late = users.stream()
                    .filter(user -> !gone.contains(user))
                    .map(Node::id)
                    .collect(Collectors.joining(" and "));
            String feedback = "The adjoint of " + node.id() + " was used before the contribution from " + late
                    + " had arrived. An operation goes only after all its users.";
            Map<Integer, Function<Working, NdArray>> pushes = new HashMap<>();
            sheet.readers(adjoint).stream()
                    .mapToObj(sheet.entries()::get)
                    .forEach(entry -> pushes.put(
                            entry.index(), working -> working.contribution(entry, working.sum(adjoint, arrived))));
            if (!gone.isEmpty()) {
                likely.add(slip(
                        Mistake.PROPAGATED_TOO_EARLY, adjoint, feedback, working -> working.sum(adjoint, arrived)));
            }
            (gone.isEmpty() ? unlikely : likely).add(new Slip(Mistake.PROPAGATED_TOO_EARLY, adjoint, feedback, pushes));
        }
    }

    /** The sets of users, short of all, that can have had their turn in an order that is right so far. */
    private List<List<Node>> mayHaveGone(List<Node> users) {
        if (users.size() > MOST_USERS_IN_ANY_ORDER) {
            return IntStream.range(users.size() - MOST_USERS_IN_ANY_ORDER, users.size())
                    .mapToObj(count -> users.subList(0, count))
                    .toList();
        }
        return IntStream.range(0, (1 << users.size()) - 1)
                .mapToObj(bits -> IntStream.range(0, users.size())
                        .filter(i -> ((bits >> i) & 1) == 1)
                        .mapToObj(users::get)
                        .toList())
                .filter(gone -> gone.stream()
                        .allMatch(
                                one -> users.stream().allMatch(other -> gone.contains(other) || !waitsFor(one, other))))
                .toList();
    }

    private static String edge(Entry contribution) {
        return "from " + contribution.node().id() + " to "
                + contribution.target().id();
    }

    private void forgetIncoming(Entry entry) {
        NdArray ones = NdArray.filled(entry.node().shape(), 1);
        addHabitual(slip(
                Mistake.FORGOT_INCOMING_ADJOINT,
                entry,
                "The step " + edge(entry)
                        + " uses the local derivative alone. The chain rule multiplies it by the adjoint of "
                        + entry.node().id() + ".",
                working -> working.contribution(entry, ones)));
    }

    private static Function<Working, NdArray> by(Entry entry, Term rule) {
        return working -> working.contribution(entry, rule, working.adjoint(entry.node()));
    }

    private void dropTranspose(Entry entry) {
        Term untransposed = Terms.replaced(
                sheet.rule(entry),
                term -> term instanceof Term.Application it
                                && TRANSPOSES.contains(it.operator().id())
                                && it.shape().equals(it.arguments().get(0).shape())
                        ? it.arguments().get(0)
                        : null);
        if (!untransposed.equals(sheet.rule(entry))) {
            addHabitual(slip(
                    Mistake.MISSING_TRANSPOSE,
                    entry,
                    "The step " + edge(entry)
                            + " leaves out a transpose. With a square matrix the shapes fit anyway, but rows and columns have changed roles.",
                    by(entry, untransposed)));
        }
    }

    private void dropSum(Entry entry) {
        boolean broadcasts = entry.rule().local() != null || entry.node().is("matmul");
        if (!broadcasts
                || !(sheet.rule(entry) instanceof Term.Application sum)
                || !sum.operator().id().startsWith("sum")) {
            return;
        }
        Shape stretched = sum.arguments().get(0).shape();
        if (stretched.size() == entry.shape().size() || !stretched.equals(stretched.commonWith(entry.shape()))) {
            return;
        }
        String feedback = entry.target().id() + " was repeated to fit "
                + entry.node().id() + ", and every copy gets a gradient. Sum them, back to the shape of "
                + entry.target().id() + ".";
        Function<Working, NdArray> unsummed = by(entry, sum.arguments().get(0));
        addHabitual(slip(Mistake.MISSING_BROADCAST_SUM, entry, feedback, unsummed));
        // A learner who is shown the answer's shape fills it with one of the copies.
        for (int[] copy : firstAndLastCopies(entry.shape(), stretched)) {
            likely.add(slip(
                    Mistake.MISSING_BROADCAST_SUM,
                    entry,
                    feedback,
                    working -> unsummed.apply(working).gathered(copy, entry.shape())));
        }
    }

    private static List<int[]> firstAndLastCopies(Shape shape, Shape stretched) {
        NdArray positions = new NdArray(
                shape, IntStream.range(0, (int) shape.size()).asDoubleStream().toArray());
        NdArray sources = Broadcasting.stretch(positions, stretched);
        int[] first = new int[positions.size()];
        int[] last = new int[positions.size()];
        for (int up = 0, down = sources.size() - 1; down >= 0; up++, down--) {
            last[(int) sources.get(up)] = up;
            first[(int) sources.get(down)] = down;
        }
        return List.of(first, last);
    }

    private static NdArray negated(NdArray tensor) {
        return tensor.map(value -> -value);
    }

    private void flipContribution(Entry entry) {
        likely.add(slip(
                Mistake.WRONG_SIGN,
                entry,
                "The contribution " + edge(entry)
                        + " has the wrong sign. Check the minus signs in that step's rule and numbers.",
                working -> negated(working.byRule(entry))));
    }

    private void passValue(Entry entry) {
        Node through = entry.node();
        likely.add(slip(
                Mistake.VALUE_INSTEAD_OF_GRADIENT,
                entry,
                "The step " + edge(entry) + " uses the value of " + through.id()
                        + " where its adjoint belongs. Values go forwards, and adjoints go backwards.",
                working -> working.contribution(entry, working.value(through))));
    }

    /** Slips in what is written down, whatever the rule. */
    private void miswrite(Entry entry) {
        Question.Kind kind = entry.kind();
        Node node = entry.node();
        if (kind != Question.Kind.CONTRIBUTION) {
            String what =
                    kind == Question.Kind.LOCAL ? "local derivative " + edge(entry) : kind.id() + " of " + node.id();
            likely.add(slip(
                    Mistake.WRONG_SIGN,
                    entry,
                    "The " + what + " has the right size and the wrong sign.",
                    working -> negated(working.byRule(entry))));
        }
        if (kind == Question.Kind.ADJOINT
                || (kind == Question.Kind.LOCAL && entry.shape().equals(node.shape()))) {
            likely.add(slip(
                    Mistake.VALUE_INSTEAD_OF_GRADIENT,
                    entry,
                    "The value of " + node.id()
                            + " stands where a derivative belongs. A value says how large a quantity is, and a derivative how fast something changes.",
                    working -> working.value(node)));
        }
        if (kind != Question.Kind.VALUE && entry.shape().rank() > 1) {
            likely.add(slip(
                    Mistake.MISSING_TRANSPOSE,
                    entry,
                    "Rows and columns are swapped at " + node.id()
                            + ". A gradient is laid out like the quantity that it belongs to.",
                    working -> {
                        NdArray result = working.byRule(entry);
                        return result.rank() > 1 ? result.transposed() : result;
                    }));
        }
    }

    private void misupdate(Entry entry) {
        Node input = entry.node();
        String rule = " The new " + input.id() + " is the old one minus the learning rate times its gradient.";
        Function<Working, NdArray> change =
                working -> Algebra.add(working.byRule(entry), negated(working.value(input)));
        likely.add(slip(
                Mistake.GRADIENT_INSTEAD_OF_UPDATE,
                entry,
                "This is the gradient." + rule,
                working -> working.adjoint(input)));
        likely.add(slip(Mistake.GRADIENT_INSTEAD_OF_UPDATE, entry, "This is only the change." + rule, change));
        likely.add(slip(
                Mistake.GRADIENT_INSTEAD_OF_UPDATE,
                entry,
                "This is only the scaled gradient." + rule,
                change.andThen(Slips::negated)));
        likely.add(slip(
                Mistake.WRONG_SIGN,
                entry,
                "This step goes uphill." + rule,
                working -> working.update(input, negated(working.adjoint(input)))));
    }
}
