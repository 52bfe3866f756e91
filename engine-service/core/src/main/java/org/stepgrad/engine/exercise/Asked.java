package org.stepgrad.engine.exercise;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stepgrad.engine.compile.Suggestions;
import org.stepgrad.engine.graph.BackwardPlan;
import org.stepgrad.engine.language.Names;
import org.stepgrad.spi.Refusal;

/**
 * The questions that an exercise's {@code ask} chooses.
 *
 * @param orders {@link #FORWARD_ORDER} and {@link #BACKWARD_ORDER}, where they are asked
 */
record Asked(List<Entry> entries, List<String> orders) {
    static final String FORWARD_ORDER = "order:forward";
    static final String BACKWARD_ORDER = "order:backward";

    static Asked of(Exercise exercise, List<Entry> all, BackwardPlan plan) {
        List<Entry> entries = all.stream().filter(entry -> !entry.isGiven()).toList();

        List<String> orders = Stream.of(FORWARD_ORDER, BACKWARD_ORDER)
                // One operation cannot be out of order.
                .filter(id -> id.equals(FORWARD_ORDER)
                        ? entries.stream()
                                        .filter(entry -> entry.kind() == Question.Kind.VALUE)
                                        .count()
                                > 1
                        : plan.stages().size() > 1)
                .toList();
        Map<String, String> ids = byKey(
                Stream.concat(entries.stream().map(Entry::id), orders.stream()).toList());
        List<String> ask = exercise.ask();
        Set<String> chosen = (ask == null || ask.isEmpty() ? Stream.of("value", "adjoint") : ask.stream())
                .map(wish -> Names.key(wish.strip()))
                .distinct()
                .flatMap(wish -> matching(wish, ids, exercise))
                .collect(Collectors.toSet());
        if (chosen.isEmpty()) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "This expression has no question of the kinds that ask lists.");
        }
        return new Asked(
                entries.stream().filter(entry -> chosen.contains(entry.id())).toList(),
                orders.stream().filter(chosen::contains).toList());
    }

    /** Ids by their {@linkplain Names#key keys}. */
    static Map<String, String> byKey(List<String> ids) {
        Map<String, String> byKey = new LinkedHashMap<>();
        ids.forEach(id -> byKey.put(Names.key(id), id));
        return byKey;
    }

    private static Stream<String> matching(String wish, Map<String, String> ids, Exercise exercise) {
        String word = wish.toLowerCase(Locale.ROOT);
        if (word.startsWith(Question.Kind.UPDATE.id()) && exercise.learningRate() == null) {
            throw new Refusal(Refusal.INVALID_ARGUMENT, "Asking for updated weights needs a learningRate.");
        }
        for (Question.Kind kind : Question.Kind.values()) {
            if (word.equals(kind.id()) || word.equals(kind.id() + "s")) {
                return ids.values().stream().filter(id -> id.startsWith(kind.id() + ":"));
            }
        }
        String found = ids.get(wish);
        if (found == null) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "ask lists " + Refusal.quoted(wish)
                            + ", which is neither a question of this exercise nor one of the kinds value, local, contribution, adjoint, update and order."
                            + suggestion(wish, List.copyOf(ids.values())));
        }
        return Stream.of(found);
    }

    /** A sentence that offers the closest id, or nothing. */
    static String suggestion(String id, List<String> ids) {
        String meant = id.length() > 2 * Names.LONGEST ? null : Suggestions.closest(id, ids);
        return meant == null ? "" : " Did you mean " + meant + "?";
    }

    /** Every id, in the order of asking. */
    List<String> ids() {
        return Stream.concat(orders.stream(), entries.stream().map(Entry::id)).toList();
    }
}
