package org.stepgrad.engine.dataset;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;

/** Finds the table among a file's rows: past its titles, under its headings, and above its footnotes. */
final class Sheet {
    // Enough rows to tell what most rows look like.
    private static final int SAMPLE = 500;
    private static final Pattern TOTAL = Pattern.compile(
            "(?iu)(grand |sub)?(totals?|totale|totaal|sum|summe|somme|gesamt|mean|average|mittelwert|moyenne) ?:?");

    private final String name;
    private final int width;
    private final @Nullable Row header;
    private final List<Row> body;
    private final List<Integer> columns;
    private final int skipped;

    Sheet(String name, List<Row> rows, @Nullable Boolean hasHeader) {
        this.name = name;
        List<Row> sample =
                rows.stream().filter(row -> row.numbers() > 0).limit(SAMPLE).toList();
        this.width = commonest(sample.stream().map(Row::filled));
        if (width < 2) {
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "The dataset " + name + " holds no table: it needs rows with at least one number and a label, "
                            + "separated by commas, semicolons or tabs.");
        }
        int numbers =
                commonest(sample.stream().filter(row -> row.filled() == width).map(Row::numbers));
        int firstWhole = first(rows, row -> row.filled() >= width && row.numbers() >= numbers);
        int heading = Boolean.FALSE.equals(hasHeader) ? -1 : heading(rows, firstWhole, hasHeader != null);
        this.header = heading < 0 ? null : rows.get(heading);
        List<Row> below = rows.subList(heading + 1, rows.size());
        int start = first(below, row -> row.numbers() > 0 && (heading >= 0 || row.filled() >= Math.max(2, width - 1)));
        if (heading < 0 && hasHeader == null && mayBeHeadings(below.get(start), numbers)) {
            throw refusal(
                    Refusal.AMBIGUOUS,
                    below.get(start),
                    "may hold headings or an example. Set \"header\" to true or false.");
        }
        this.body = examples(below.subList(start, below.size()));
        this.skipped = rows.size() - body.size() - (heading < 0 ? 0 : 1);
        this.columns = usedColumns();
    }

    private static int commonest(Stream<Integer> counts) {
        return counts.collect(Collectors.groupingBy(count -> count, Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private static int first(List<Row> rows, Predicate<Row> test) {
        return IntStream.range(0, rows.size())
                .filter(i -> test.test(rows.get(i)))
                .findFirst()
                .orElse(rows.size());
    }

    /** The last row of words above the numbers that is as wide as they are; a column of row numbers may lack a heading. */
    private int heading(List<Row> rows, int firstWhole, boolean promised) {
        Predicate<Row> wide = row -> row.filled() >= width
                || (row.filled() == width - 1 && width > 2 && row.cell(0).isEmpty());
        for (int i = firstWhole - 1; i >= 0; i--) {
            if (wide.test(rows.get(i)) && rows.get(i).numbers() == 0) {
                return i;
            }
        }
        return promised ? first(rows, wide) : -1;
    }

    /** Headings such as years look like numbers, and so do the 0, 1, 2 that pandas writes over unnamed columns. */
    private boolean mayBeHeadings(Row row, int numbers) {
        return (row.filled() >= width && row.numbers() < numbers)
                || (width > 2
                        && IntStream.range(0, width).allMatch(i -> row.cell(i).equals(Integer.toString(i))));
    }

    private List<Row> examples(List<Row> rows) {
        int end = rows.size();
        while (end > 0 && isFootnote(rows.get(end - 1))) {
            end--;
        }
        List<Row> examples = rows.subList(0, end).stream()
                .filter(row -> !row.cell(0).startsWith("# ")
                        && (header == null || !row.cells().equals(header.cells())))
                .toList();
        if (examples.isEmpty()) {
            throw new Refusal(Refusal.INVALID_INPUT, "The dataset " + name + " has no row below its headings.");
        }
        Row last = examples.get(examples.size() - 1);
        if (last.cells().stream().anyMatch(cell -> TOTAL.matcher(cell).matches())) {
            throw refusal(Refusal.AMBIGUOUS, last, "looks like a total and not like an example. Remove it.");
        }
        return examples;
    }

    private boolean isFootnote(Row row) {
        return row.numbers() == 0
                && row.filled() < width
                && (width > 2 ? 2 * row.filled() <= width : row.cell(0).contains(" "));
    }

    /** Those with a value in most rows, or with a heading and a value in any. */
    private List<Integer> usedColumns() {
        int[] filled =
                new int[body.stream().mapToInt(row -> row.cells().size()).max().orElse(0)];
        for (Row row : body) {
            for (int column = 0; column < row.cells().size(); column++) {
                filled[column] += row.cell(column).isEmpty() ? 0 : 1;
            }
        }
        List<Integer> used = IntStream.range(0, filled.length)
                .filter(column -> filled[column] > 0)
                .boxed()
                .toList();
        for (int column : used) {
            boolean unnamed = header == null || header.cell(column).isEmpty();
            if (unnamed
                    && (2 * filled[column] <= body.size()
                            || (header != null && column >= header.cells().size()))) {
                throw refusal(
                        Refusal.INVALID_INPUT,
                        body.get(first(body, row -> !row.cell(column).isEmpty())),
                        "has a value in column " + (column + 1)
                                + ", which is outside the table. Put a cell that holds the separator in quotes.");
            }
        }
        return used;
    }

    Refusal refusal(String code, Row row, String fault) {
        return new Refusal(code, "Line " + row.line() + " of the dataset " + name + " " + fault);
    }

    List<Row> body() {
        return body;
    }

    /** How many rows of titles and notes were left out. */
    int skipped() {
        return skipped;
    }

    /** A name for each of the table's columns. */
    List<String> headings() {
        return IntStream.range(0, columns.size())
                .mapToObj(column -> heading(column).isEmpty() ? "column " + (column + 1) : heading(column))
                .toList();
    }

    private String heading(int column) {
        return header == null ? "" : cell(header, column);
    }

    /** A cell, by its position among the table's columns. */
    String cell(Row row, int column) {
        return row.cell(columns.get(column));
    }

    boolean hasHeader() {
        return header != null;
    }

    /** Whether most of a column's cells are numbers. */
    boolean holdsNumbers(int column) {
        return 2
                        * body.stream()
                                .filter(row -> DecimalMark.isNumber(cell(row, column)))
                                .count()
                > body.size();
    }

    /** Whether a heading stands to the right of all the values. */
    boolean endsWithEmptyColumn() {
        return header != null
                && header.cells().stream()
                        .skip(columns.get(columns.size() - 1) + 1L)
                        .anyMatch(cell -> !cell.isEmpty());
    }

    /** Whether the first column only numbers the rows, as pandas and many exports write it. */
    boolean startsWithRowNumbers() {
        return header != null
                && columns.size() > 2
                && heading(0).matches("(?i)|id|index|#|unnamed: 0")
                && body.stream().map(row -> cell(row, 0)).distinct().count() == body.size();
    }
}
