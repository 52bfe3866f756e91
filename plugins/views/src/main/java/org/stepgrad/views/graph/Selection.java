package org.stepgrad.views.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;

/** Decides which operations, operand occurrences and quantities a graph shows. */
final class Selection {
    // In a reduced graph, one long sum must not use up the room of everything else.
    private static final int MOST_OPERANDS = 12;
    private static final int NAMES_SUGGESTED = 12;

    private final Map<String, Step.Forward> operations = new HashMap<>();
    private final Map<String, BitSet> occurrences = new HashMap<>();
    private final Set<String> quantities = new HashSet<>();
    private final String omission;
    private int room;

    Selection(Computation document, String focus, int limit) {
        room = limit;
        List<Step.Forward> all = new ArrayList<>();
        long total = 0;
        for (Step step : document.steps()) {
            if (step instanceof Step.Forward forward) {
                all.add(forward);
                operations.put(forward.result(), forward);
                total += Math.max(1, forward.operands().size());
            }
        }
        if (!focus.isEmpty()) {
            keepAround(document, focus, all);
        } else if (total <= limit) {
            all.forEach(operation -> keep(operation, Integer.MAX_VALUE, ""));
        } else {
            keepNearest(document.output());
        }
        long inputs = document.quantities().stream().filter(Selection::isInput).count();
        if (focus.isEmpty()) {
            quantities.add(document.output());
            if (total <= limit) {
                keepUnusedInputs(document);
            }
        }
        long inputsShown = quantities.stream()
                .map(document::quantity)
                .filter(Selection::isInput)
                .count();
        boolean whole = occurrences.size() == all.size() && limit - room >= total && inputsShown == inputs;
        boolean onlyOperandsCut = occurrences.size() == all.size() && limit - room < total;
        String counts = String.format(
                Locale.ROOT,
                "%,d of %,d %s and %,d of %,d inputs are shown",
                onlyOperandsCut ? limit - room : occurrences.size(),
                onlyOperandsCut ? total : all.size(),
                onlyOperandsCut ? "operands" : "operations",
                inputsShown,
                inputs);
        if (whole) {
            omission = "";
        } else if (focus.isEmpty()) {
            omission = "Too large to draw whole: " + counts
                    + ", those nearest the output. Set focus to a quantity's name to see another part.";
        } else {
            omission = "Focused on " + Refusal.quoted(focus) + ": " + counts + ".";
        }
    }

    private static boolean isInput(Quantity quantity) {
        return quantity.role() == Quantity.Role.INPUT;
    }

    private void keepAround(Computation document, String focus, List<Step.Forward> all) {
        if (document.indexOf(focus) < 0) {
            List<String> names = document.quantities().stream()
                    .filter(quantity -> quantity.role() != Quantity.Role.CONSTANT)
                    .map(Quantity::id)
                    .toList();
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "There is no quantity " + Refusal.quoted(focus) + " to focus on. The quantities are "
                            + names.stream()
                                    .limit(NAMES_SUGGESTED)
                                    .map(Refusal::quoted)
                                    .collect(Collectors.joining(", "))
                            + (names.size() > NAMES_SUGGESTED ? " and more." : "."));
        }
        quantities.add(focus);
        // An operation comes before every one that uses its result, so it is never the one that finds no room.
        for (Step.Forward operation : all) {
            if (room > 0
                    && (operation.result().equals(focus) || operation.operands().contains(focus))) {
                keep(operation, Math.min(room, MOST_OPERANDS), focus);
            }
        }
    }

    private void keepNearest(String output) {
        Deque<String> pending = new ArrayDeque<>(List.of(output));
        while (!pending.isEmpty() && room > 0) {
            Step.Forward operation = operations.get(pending.remove());
            if (operation != null && !occurrences.containsKey(operation.result())) {
                keep(operation, Math.min(room, MOST_OPERANDS), "").stream()
                        .forEach(occurrence -> pending.add(operation.operands().get(occurrence)));
            }
        }
    }

    private void keepUnusedInputs(Computation document) {
        for (Quantity quantity : document.quantities()) {
            if (room > 0 && isInput(quantity) && quantities.add(quantity.id())) {
                room--;
            }
        }
    }

    /** Keeps an operation with at most so many of its operands: the occurrences of a preferred one, then the first. */
    private BitSet keep(Step.Forward operation, int most, String preferred) {
        List<String> operands = operation.operands();
        BitSet kept = new BitSet();
        int count = 0;
        for (boolean any : new boolean[] {false, true}) {
            for (int i = 0; i < operands.size() && count < most; i++) {
                if (!kept.get(i) && (any || operands.get(i).equals(preferred))) {
                    kept.set(i);
                    quantities.add(operands.get(i));
                    count++;
                }
            }
        }
        occurrences.put(operation.result(), kept);
        quantities.add(operation.result());
        room -= Math.max(1, count);
        return kept;
    }

    boolean shows(String quantity) {
        return quantities.contains(quantity);
    }

    /** The operand occurrences shown of the operation that yields a quantity, or null if it is left out. */
    @Nullable
    BitSet occurrences(String result) {
        return occurrences.get(result);
    }

    String omission() {
        return omission;
    }
}
