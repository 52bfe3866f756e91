package org.stepgrad.engine.dataset;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stepgrad.spi.Refusal;

/** Finds the column to predict when the user names none. Where the table does not show which it is, it asks. */
final class LabelColumn {
    private static final Pattern ANYWHERE = Pattern.compile("(?i)labels?|targets?|class(es)?|species|outcome");
    // Elsewhere in a table these may be features, as the y of a point is.
    private static final Pattern AT_THE_END = Pattern.compile("(?i)[yt]|out|output|result");
    private static final int MOST_CLASSES = 26;

    private LabelColumn() {}

    /** One of some columns, of which there is at least one. */
    static int among(List<Integer> columns, Sheet sheet, String dataset) {
        List<String> headings = sheet.headings();
        List<Integer> headed = columns.stream()
                .filter(column -> ANYWHERE.matcher(headings.get(column)).matches())
                .toList();
        if (headed.size() == 1) {
            return headed.get(0);
        }
        if (sheet.endsWithEmptyColumn()) {
            throw new Refusal(
                    Refusal.AMBIGUOUS,
                    "The last column of the dataset " + dataset
                            + " is empty. Name the column to predict as \"label\".");
        }
        List<Integer> possible = headed.isEmpty() ? possible(columns, sheet) : headed;
        if (possible.size() > 1) {
            throw new Refusal(
                    Refusal.AMBIGUOUS,
                    "The dataset " + dataset + " does not show which column to predict, of "
                            + Dataset.listed(
                                    possible.stream().map(headings::get).toList()) + ". Name it as \"label\".");
        }
        return possible.get(0);
    }

    /** The last column by custom, and any other that has as good a claim. */
    private static List<Integer> possible(List<Integer> columns, Sheet sheet) {
        int first = columns.get(0);
        int last = columns.get(columns.size() - 1);
        if (AT_THE_END.matcher(sheet.headings().get(last)).matches()) {
            return List.of(last);
        }
        if (!sheet.holdsNumbers(last)) {
            // Words that hardly repeat are names, and not classes.
            return values(sheet, last).count()
                            <= Math.max(MOST_CLASSES, sheet.body().size() / 2)
                    ? List.of(last)
                    : columns;
        }
        List<Integer> ofClasses =
                columns.stream().filter(column -> holdsClasses(sheet, column)).toList();
        if (!sheet.hasHeader() || columns.size() == 2) {
            return ofClasses.contains(first) && !ofClasses.contains(last) && first != last
                    ? List.of(first, last)
                    : List.of(last);
        }
        return ofClasses.contains(last) ? ofClasses : columns;
    }

    /** Whether a column repeats a few words or whole numbers. */
    private static boolean holdsClasses(Sheet sheet, int column) {
        List<String> values = values(sheet, column).limit(MOST_CLASSES + 1).toList();
        return values.size() > 1
                && values.size()
                        <= Math.min(MOST_CLASSES, Math.max(2, sheet.body().size() / 2))
                && values.stream().allMatch(value -> !DecimalMark.isNumber(value) || isSmallAndWhole(value));
    }

    private static Stream<String> values(Sheet sheet, int column) {
        return sheet.body().stream().map(row -> sheet.cell(row, column)).distinct();
    }

    private static boolean isSmallAndWhole(String number) {
        double value = DecimalMark.POINT.read(number.replace(',', '.'));
        return value == Math.rint(value) && Math.abs(value) <= MOST_CLASSES;
    }
}
