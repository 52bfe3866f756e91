package org.stepgrad.gateway.practice;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.stepgrad.engine.exercise.AnswerKey;
import org.stepgrad.engine.exercise.Tolerance;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.NumberFormatter;

/**
 * One number to fill in.
 *
 * @param place where it is in its tensor, in words; empty for a scalar
 * @param shown the answer as a key prints it
 * @param traps the answers that known mistakes give
 */
public record Blank(String place, String shown, Window window, List<Trap> traps) {
    private static final NumberFormatter READABLE = new NumberFormatter(5);

    /** A wrong answer that is expected. */
    public record Trap(Window window, String feedback) {}

    /** The numbers that count as one answer. Canvas hides a question whose numbers have an exponent or lack a point. */
    public record Window(String centre, String margin, String low, String high) {
        private static final int DECIMALS = 12;

        static Window of(double exact, double tolerance) {
            BigDecimal centre =
                    BigDecimal.valueOf(exact).round(new MathContext(DECIMALS)).setScale(DECIMALS, RoundingMode.HALF_UP);
            BigDecimal margin = BigDecimal.valueOf(Math.max(tolerance, 1e-9))
                    .round(new MathContext(9))
                    .round(new MathContext(3, RoundingMode.UP));
            return new Window(plain(centre), plain(margin), plain(centre.subtract(margin)), plain(centre.add(margin)));
        }

        private static String plain(BigDecimal number) {
            BigDecimal shortest = number.stripTrailingZeros();
            return shortest.setScale(Math.max(1, shortest.scale())).toPlainString();
        }
    }

    static Blank of(AnswerKey.Answer answer, int cell, Tolerance tolerance) {
        Tensor expected = Objects.requireNonNull(answer.expected());
        double margin = Objects.requireNonNull(answer.margin()).get(cell);
        // In a grid, a 0 says too little to be blamed on any one mistake.
        List<Double> taken = new ArrayList<>(expected.size() > 1 ? List.of(0.0) : List.of());
        List<Trap> traps = new ArrayList<>();
        for (AnswerKey.Trap trap : answer.traps()) {
            double value = trap.value().get(cell);
            if (Math.abs(value - expected.get(cell)) > margin
                    && taken.stream().allMatch(other -> Math.abs(value - other) > tolerance.around(other))) {
                taken.add(value);
                traps.add(new Trap(Window.of(value, tolerance.around(value)), trap.feedback()));
            }
        }
        return new Blank(
                place(expected, cell), shown(expected.get(cell)), Window.of(expected.get(cell), margin), traps);
    }

    /** Five significant digits, and at least three decimals. What float64 leaves of a zero is a zero. */
    static String shown(double value) {
        double size = Math.abs(value);
        NumberFormatter formatter =
                size < 100 ? READABLE : new NumberFormatter(Math.min(15, 4 + (int) Math.log10(size)));
        return formatter.text(size < 1e-13 ? 0 : value).replace('-', '−');
    }

    private static String place(Tensor tensor, int cell) {
        int[] index = new int[tensor.rank()];
        for (int axis = index.length - 1, rest = cell; axis >= 0; rest /= tensor.length(axis--)) {
            index[axis] = rest % tensor.length(axis);
        }
        return switch (index.length) {
            case 0 -> "";
            case 1 -> "element " + (index[0] + 1) + " of " + tensor.size();
            case 2 -> "row " + (index[0] + 1) + ", column " + (index[1] + 1);
            default -> "index " + Arrays.toString(index) + ", counted from 0";
        };
    }

    /** The blank in Moodle's embedded-answer syntax. Feedback is our own words and names, so it needs no escaping. */
    public String cloze() {
        return traps.stream()
                .map(trap ->
                        "~%0%" + trap.window().centre() + ":" + trap.window().margin() + "#" + trap.feedback())
                .collect(Collectors.joining("", "{1:NUMERICAL:=" + window.centre() + ":" + window.margin(), "}"));
    }
}
