package org.stepgrad.gateway.practice;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stepgrad.engine.exercise.AnswerKey;
import org.stepgrad.engine.exercise.Question;
import org.stepgrad.engine.exercise.Tolerance;
import org.stepgrad.engine.exercise.Variant;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.NumberFormatter;

/**
 * One solved variant as the export templates print it. Every string is plain text.
 *
 * @param number the variant's seed
 * @param remarks where the backward pass starts, conventions and the tolerance
 */
public record Paper(
        long number,
        List<String> paragraphs,
        List<Variant.Line> steps,
        List<Given> givens,
        List<String> remarks,
        List<Task> tasks) {
    private static final int MOST_MISSES = 3;
    private static final int MOST_CELLS_OF_A_MISS = 12;
    // What XML 1.0 cannot hold, in any escaping.
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\n]]");

    /** A value that the learner is told. */
    public record Given(String name, Table<String> table) {}

    /**
     * One question.
     *
     * @param table its blanks; none for an order
     * @param misses the likeliest wrong answers, for the key
     * @param choices for an order, sorted so that the right one has no fixed place
     */
    public record Task(
            String label, String prompt, String rule, Table<Blank> table, List<Miss> misses, List<Choice> choices) {
        /** The choices in Moodle's embedded-answer syntax. */
        public String cloze() {
            return choices.stream()
                    .map(choice ->
                            choice.right() ? "=" + choice.text() : "%0%" + choice.text() + "#" + choice.feedback())
                    .collect(Collectors.joining("~", "{1:MULTICHOICE_V:", "}"));
        }
    }

    /** A wrong answer, and the mistake that gives it. */
    public record Miss(Table<String> table, String mistake) {}

    /** An order to choose from. */
    public record Choice(String text, boolean right, String feedback) {}

    /** A tensor's cells, with its last axis across. */
    public record Table<T>(boolean scalar, String caption, List<List<T>> rows) {
        static <T> Table<T> of(Tensor tensor, IntFunction<T> cell) {
            int width = tensor.rank() == 0 ? 1 : tensor.length(tensor.rank() - 1);
            return new Table<>(
                    tensor.rank() == 0,
                    tensor.rank() > 2 ? "shape " + tensor.shapeText() + ", one matrix below the other" : "",
                    IntStream.range(0, tensor.size() / width)
                            .mapToObj(row -> IntStream.range(row * width, (row + 1) * width)
                                    .mapToObj(cell)
                                    .toList())
                            .toList());
        }

        public List<T> cells() {
            return rows.stream().flatMap(List::stream).toList();
        }
    }

    static Paper of(AnswerKey.Solved solved) {
        Variant variant = solved.variant();
        Set<Question.Kind> kinds =
                variant.questions().stream().map(Question::kind).collect(Collectors.toSet());
        Map<String, Tensor> givens = new LinkedHashMap<>(variant.inputs());
        givens.putAll(variant.literals());
        if (variant.seed() != null) {
            givens.put("∂" + variant.objective() + "/∂" + variant.output(), variant.seed());
        }
        if (variant.learningRate() != null && kinds.contains(Question.Kind.UPDATE)) {
            givens.put("learning rate η", Tensor.of(new int[0], new double[] {variant.learningRate()}));
        }
        List<String> remarks = new ArrayList<>(variant.notes());
        if (!Set.of(Question.Kind.VALUE, Question.Kind.ORDER).containsAll(kinds)) {
            remarks.add(0, variant.start());
        }
        remarks.add(variant.marking());
        return new Paper(
                Objects.requireNonNull(variant.variantSeed()),
                printable(Objects.requireNonNullElse(variant.text(), ""))
                        .lines()
                        .filter(line -> !line.isBlank())
                        .toList(),
                variant.steps(),
                givens.entrySet().stream()
                        .map(given -> new Given(
                                given.getKey(),
                                Table.of(
                                        given.getValue(),
                                        cell -> NumberFormatter.EXACT
                                                .text(given.getValue().get(cell))
                                                .replace('-', '−'))))
                        .toList(),
                remarks,
                solved.answers().stream()
                        .map(answer -> task(answer, variant.tolerance()))
                        .toList());
    }

    private static Task task(AnswerKey.Answer answer, Tolerance tolerance) {
        Tensor expected = answer.expected();
        return new Task(
                answer.question().label(),
                answer.question().prompt(),
                Objects.requireNonNullElse(answer.rule(), ""),
                expected == null
                        ? new Table<>(false, "", List.of())
                        : Table.of(expected, cell -> Blank.of(answer, cell, tolerance)),
                answer.traps().stream()
                        .limit(expected == null || expected.size() > MOST_CELLS_OF_A_MISS ? 0 : MOST_MISSES)
                        .map(trap -> new Miss(
                                Table.of(
                                        trap.value(),
                                        cell -> Blank.shown(trap.value().get(cell))),
                                trap.mistake().name().toLowerCase(Locale.ROOT).replace('_', ' ')))
                        .toList(),
                answer.orders().stream()
                        .map(order -> new Choice(
                                String.join(", ", order.names()),
                                order.feedback() == null,
                                Objects.requireNonNullElse(order.feedback(), "")))
                        .sorted(Comparator.comparing(Choice::text))
                        .toList());
    }

    static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }
}
