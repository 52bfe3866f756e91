package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.engine.language.Names;
import org.stepgrad.engine.replay.Orders;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/**
 * A learner's answers, read as people type them. One that cannot be read refuses the whole set, so that a typing error
 * costs no mark. One of the wrong shape is read, since that is a mistake in the calculus.
 */
final class Answers {
    /** Stands for a cell that was left empty. No answer may be NaN itself. */
    static final double EMPTY = Double.NaN;

    private static final int MOST_CELLS = 100_000;
    private static final int MOST_NAMED = 3;
    private static final Pattern BLANK = Pattern.compile("[\\s\\p{Z}\\p{Cf}]*");

    private final Inputs reader;
    private final Map<Integer, NdArray> numbers = new HashMap<>();
    private final Map<String, List<Node>> orders = new HashMap<>();
    private int cellsRead;

    Answers(Sheet sheet, Wording wording, Object written) {
        reader = new Inputs(sheet.limits());
        Map<String, Object> byId = byId(written, sheet.asked().ids());
        List<Refusal.Mark> marks = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        Map<String, Entry> entries =
                sheet.asked().entries().stream().collect(Collectors.toMap(Entry::id, entry -> entry));
        byId.forEach((id, answer) -> {
            Entry entry = entries.get(id);
            try {
                if (entry == null) {
                    orders.put(id, Orders.read(sheet.graph(), answer));
                } else {
                    numbers.put(entry.index(), read(answer, wording.label(entry), entry.shape()));
                }
            } catch (Refusal refusal) {
                marks.add(new Refusal.Mark("answers." + id, 1, 1, 1, 1, refusal.detail()));
                problems.add("The answer to " + id + " cannot be read. " + refusal.detail());
            }
        });
        if (!marks.isEmpty()) {
            String more = problems.size() > MOST_NAMED ? " Nor can " + (problems.size() - MOST_NAMED) + " more." : "";
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    problems.stream().limit(MOST_NAMED).collect(Collectors.joining(" ")) + more,
                    marks,
                    null,
                    List.of());
        }
    }

    private static Map<String, Object> byId(Object written, List<String> ids) {
        if (!(written instanceof Map<?, ?> map)) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The answers must be an object from question ids to values, such as {\"adjoint:x\": 6}.");
        }
        Map<String, String> known = Asked.byKey(ids);
        Map<String, Object> byId = new LinkedHashMap<>();
        map.forEach((key, answer) -> {
            String typed = String.valueOf(key);
            String id = known.get(Names.key(typed.strip()));
            if (id == null) {
                throw new Refusal(
                        Refusal.UNKNOWN_NAME,
                        "This exercise has no question " + Refusal.quoted(typed) + "." + Asked.suggestion(typed, ids));
            } else if (!isBlank(answer) && byId.put(id, Objects.requireNonNull(answer)) != null) {
                throw new Refusal(Refusal.INVALID_ARGUMENT, "The question " + id + " is answered twice.");
            }
        });
        return byId;
    }

    private static boolean isBlank(@Nullable Object answer) {
        return answer instanceof List<?> list
                ? list.stream().allMatch(Answers::isBlank)
                : answer == null
                        || (answer instanceof String text && BLANK.matcher(text).matches());
    }

    private NdArray read(Object answer, String label, Shape wanted) {
        NdArray value = answer instanceof String text
                ? finite(new Spellings(reader, label).read(text, wanted))
                : reader.value(label, cells(label, answer)).value();
        count(answer instanceof String ? value.size() : 0);
        return Spellings.fitted(value, wanted);
    }

    /** Nested lists with every cell read, as a grid of fields sends them. */
    private Object cells(String label, @Nullable Object answer) {
        count(1);
        if (answer instanceof List<?> list) {
            return list.stream().map(item -> cells(label, item)).toList();
        } else if (isBlank(answer)) {
            return EMPTY;
        }
        NdArray cell = finite(
                answer instanceof String text
                        ? new Spellings(reader, label).read(text, Shape.SCALAR)
                        : reader.value(label, answer).value());
        if (cell.size() > 1) {
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "Each cell takes one number, not " + Refusal.quoted(String.valueOf(answer)) + ".");
        }
        return cell.get(0);
    }

    private void count(int cells) {
        cellsRead += cells;
        if (cellsRead > MOST_CELLS) {
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "The answers may have at most " + MOST_CELLS + " cells.");
        }
    }

    private static NdArray finite(NdArray value) {
        if (!value.isFinite()) {
            throw new Refusal(Refusal.INVALID_INPUT, "It is not a finite number, as every answer here is.");
        }
        return value;
    }

    @Nullable
    NdArray to(Entry entry) {
        return numbers.get(entry.index());
    }

    List<Node> order(String id) {
        return orders.getOrDefault(id, List.of());
    }

    /** Whether there is nothing but zeros, which follow from each other without any work. */
    boolean areAllZero() {
        return numbers.values().stream().noneMatch(answer -> answer.any(value -> Math.abs(value) > 0));
    }
}
