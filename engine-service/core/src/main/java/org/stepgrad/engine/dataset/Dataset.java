package org.stepgrad.engine.dataset;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stepgrad.engine.tensor.LaneFunctions;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.notation.NumberFormatter;
import org.stepgrad.spi.training.Credit;

/**
 * Examples as numbers.
 *
 * @param features of shape (rows, columns)
 * @param labels of shape (rows,)
 * @param classes what each label stands for; empty if the labels were numbers
 */
public record Dataset(Credit credit, List<String> columns, NdArray features, NdArray labels, List<String> classes) {
    private static final int MOST_LISTED = 12;

    /** Refuses labels that are not the classes from 0 to {@code count - 1}. */
    public void requireClasses(int count, String input) {
        DoubleSummaryStatistics seen = Arrays.stream(labels.elements()).summaryStatistics();
        boolean whole = !labels.any(label -> label != Math.rint(label));
        if (whole && seen.getMin() >= 0 && seen.getMax() < count) {
            return;
        }
        String scores = "the model gives " + count + (count == 1 ? " score" : " scores") + " for each row";
        String fault;
        if (!classes.isEmpty()) {
            fault = "has " + classes.size() + " classes, but " + scores + ". The classes are " + listed(classes) + ".";
        } else if (!whole) {
            fault = "has labels with fractions, which are no classes. To predict a number, use mse and its targets.";
        } else {
            String least = NumberFormatter.EXACT.text(Math.abs(seen.getMin()));
            fault = "has labels from " + NumberFormatter.EXACT.text(seen.getMin()) + " to "
                    + NumberFormatter.EXACT.text(seen.getMax()) + ", but " + scores + ", numbered from 0."
                    + (seen.getMax() - seen.getMin() < count
                            ? " Write " + input + (seen.getMin() < 0 ? " + " : " - ") + least + " in the loss."
                            : "");
        }
        throw new Refusal(Refusal.INVALID_ARGUMENT, "The dataset " + credit.name() + " " + fault);
    }

    /** Some of the feature columns, by position, in the order given. */
    public NdArray features(int[] chosen) {
        int rows = features.length(0);
        int[] positions = new int[rows * chosen.length];
        Arrays.setAll(positions, i -> i / chosen.length * columns.size() + chosen[i % chosen.length]);
        return features.gathered(positions, Shape.of(rows, chosen.length));
    }

    /** Each column of a matrix shifted to mean 0 and scaled to standard deviation 1. A constant column becomes 0. */
    public static NdArray standardized(NdArray matrix) {
        return Lanes.along(matrix.shape(), 0).transform(matrix, (elements, from, to, result) -> {
            double mean = LaneFunctions.mean(elements, from, to);
            double deviation = Math.sqrt(LaneFunctions.variance(elements, from, to, to - from));
            for (int i = from; i < to; i++) {
                result[i] = deviation == 0 ? 0 : (elements[i] - mean) / deviation;
            }
        });
    }

    /** The position of the column that a user names by its heading, or by its number counted from 1. */
    public static int column(List<String> headings, String wanted, String dataset) {
        String name = wanted.strip();
        List<Integer> matches = IntStream.range(0, headings.size())
                .filter(i -> headings.contains(name)
                        ? headings.get(i).equals(name)
                        : key(headings.get(i)).equals(key(name)))
                .boxed()
                .toList();
        if (matches.size() == 1) {
            return matches.get(0);
        }
        int number = matches.isEmpty() && name.matches("[0-9]{1,7}") ? Integer.parseInt(name) : 0;
        if (number >= 1 && number <= headings.size()) {
            return number - 1;
        }
        throw new Refusal(
                Refusal.INVALID_INPUT,
                "The dataset " + dataset + (matches.isEmpty() ? " has no column " : " has several columns called ")
                        + Refusal.quoted(name) + ". Give a number from 1 to " + headings.size() + ", or one of "
                        + listed(headings) + ".");
    }

    static String listed(List<String> names) {
        return names.stream().limit(MOST_LISTED).map(Refusal::quoted).collect(Collectors.joining(", "))
                + (names.size() > MOST_LISTED ? " and so on" : "");
    }

    private static String key(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[ _.-]", "");
    }
}
