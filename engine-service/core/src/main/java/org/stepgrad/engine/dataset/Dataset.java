package org.stepgrad.engine.dataset;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stepgrad.engine.tensor.LaneFunctions;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.training.Credit;

/**
 * Examples as numbers.
 *
 * @param features of shape (rows, columns)
 * @param labels of shape (rows,)
 * @param classes what each label stands for; empty if the labels were numbers
 */
public record Dataset(Credit credit, List<String> columns, NdArray features, NdArray labels, List<String> classes) {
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
                        + headings.stream().limit(12).map(Refusal::quoted).collect(Collectors.joining(", "))
                        + (headings.size() > 12 ? " and so on." : "."));
    }

    private static String key(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[ _.-]", "");
    }
}
