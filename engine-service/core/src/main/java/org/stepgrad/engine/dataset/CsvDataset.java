package org.stepgrad.engine.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.notation.NumberFormatter;
import org.stepgrad.spi.training.Credit;

/** Reads a CSV text as features and labels. It never guesses at a value: what has two readings is refused, by line. */
public final class CsvDataset {
    private static final Pattern MISSING = Pattern.compile("(?i)|-|\\?|n/?a|nan|null|#n/a|#[\\w/]+[!?]");

    private final String name;
    private final CsvSource source;
    private final char separator;
    private final Sheet sheet;
    private final List<String> headings;
    private final List<String> changes = new ArrayList<>();

    private CsvDataset(String name, CsvSource source, Rows rows) {
        this.name = name;
        this.source = source;
        this.separator = rows.separator();
        this.sheet = new Sheet(name, rows.all(), source.header());
        this.headings = sheet.headings();
    }

    public static Dataset read(String name, CsvSource source, int mostCells) {
        String csv = source.csv();
        if (csv == null || source.path() != null) {
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "The dataset " + name + " needs the text of its table in \"csv\". "
                            + "Only the command line reads a \"path\".");
        }
        return new CsvDataset(name, source, Rows.of(name, csv, mostCells)).read(csv);
    }

    private Dataset read(String csv) {
        List<Integer> chosen = chosenFeatures();
        List<Integer> others = otherColumns(chosen);
        int label = source.label() != null
                ? Dataset.column(headings, source.label(), name)
                : others.isEmpty() ? -1 : LabelColumn.among(others, sheet, name);
        if (label < 0 || chosen.contains(label)) {
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "The \"features\" of the dataset " + name + " include the column to predict. Leave it out.");
        }
        int[] features = (chosen.isEmpty() ? others : chosen)
                .stream()
                        .mapToInt(Integer::intValue)
                        .filter(column -> column != label)
                        .toArray();
        if (features.length == 0) {
            throw new Refusal(Refusal.INVALID_INPUT, "The dataset " + name + " has no column but its label.");
        }
        List<Row> body = sheet.body();
        boolean numbered = sheet.holdsNumbers(label);
        DecimalMark mark =
                mark(IntStream.concat(Arrays.stream(features), numbered ? IntStream.of(label) : IntStream.empty())
                        .toArray());
        double[] elements = new double[body.size() * features.length];
        Arrays.setAll(elements, i -> number(mark, body.get(i / features.length), features[i % features.length]));
        double[] labels = new double[body.size()];
        List<String> classes = List.of();
        if (numbered) {
            Arrays.setAll(labels, i -> number(mark, body.get(i), label));
        } else {
            classes = classify(label, labels);
        }
        changes.add(
                0,
                "Read as " + body.size() + " rows of " + features.length
                        + (features.length == 1 ? " feature" : " features") + ", with the label in column "
                        + (label + 1) + ".");
        if (sheet.skipped() > 0) {
            changes.add("Rows of titles or notes left out: " + sheet.skipped() + ".");
        }
        return new Dataset(
                new Credit(
                        name, "The user's own table", null, null, null, null, sha256(csv), String.join(" ", changes)),
                Arrays.stream(features).mapToObj(headings::get).toList(),
                new NdArray(Shape.of(body.size(), features.length), elements),
                new NdArray(Shape.of(body.size()), labels),
                classes);
    }

    private List<Integer> chosenFeatures() {
        List<String> chosen = Objects.requireNonNullElse(source.features(), List.of());
        if (chosen.size() > headings.size()) {
            throw new Refusal(
                    Refusal.INVALID_INPUT, "The dataset " + name + " has only " + headings.size() + " columns.");
        }
        return chosen.stream()
                .map(column -> Dataset.column(headings, column, name))
                .toList();
    }

    private List<Integer> otherColumns(List<Integer> chosen) {
        boolean counted = sheet.startsWithRowNumbers() && !chosen.contains(0);
        if (counted) {
            changes.add("The first column, which numbers the rows, is no feature.");
        }
        Set<Integer> taken = Set.copyOf(chosen);
        return IntStream.range(counted ? 1 : 0, headings.size())
                .boxed()
                .filter(column -> !taken.contains(column))
                .toList();
    }

    /** The mark of the first number that can be read in one way only. Any number that disagrees is refused later. */
    private DecimalMark mark(int[] columns) {
        String decimal = source.decimal();
        if (decimal != null) {
            if (!decimal.equals(".") && !decimal.equals(",")) {
                throw new Refusal(
                        Refusal.INVALID_ARGUMENT,
                        "\"decimal\" is \".\" or \",\", not " + Refusal.quoted(decimal) + ".");
            }
            return decimal.equals(".") ? DecimalMark.POINT : DecimalMark.COMMA;
        }
        Refusal doubt = null;
        for (Row row : sheet.body()) {
            for (int column : columns) {
                String cell = sheet.cell(row, column);
                double byPoint = DecimalMark.POINT.read(cell);
                double byComma = DecimalMark.COMMA.read(cell);
                if (Double.isNaN(byPoint) != Double.isNaN(byComma)) {
                    return Double.isNaN(byComma) ? DecimalMark.POINT : DecimalMark.COMMA;
                }
                // Where commas or spaces separate the cells, a point is a decimal point.
                boolean plain = (separator == ',' || separator == ' ') && !cell.contains(",");
                if (doubt == null && !plain && Double.compare(byPoint, byComma) != 0) {
                    doubt = sheet.refusal(
                            Refusal.AMBIGUOUS,
                            row,
                            "holds " + Refusal.quoted(cell) + ", which could be " + NumberFormatter.EXACT.text(byPoint)
                                    + " or " + NumberFormatter.EXACT.text(byComma)
                                    + ". Set \"decimal\" to \".\" or \",\".");
                }
            }
        }
        if (doubt != null) {
            throw doubt;
        }
        return DecimalMark.POINT;
    }

    private double number(DecimalMark mark, Row row, int column) {
        String cell = sheet.cell(row, column);
        double number = mark.read(cell);
        if (Double.isFinite(number)) {
            return number;
        } else if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return cell.equalsIgnoreCase("true") ? 1 : 0;
        }
        requirePresent(row, column);
        String fault = !Double.isNaN(number)
                ? "which is too large."
                : DecimalMark.isNumber(cell)
                        ? "but the other numbers have a decimal " + (mark == DecimalMark.POINT ? "point." : "comma.")
                        : "which is not a number. Correct it, name that column as \"label\", or list the others in \"features\".";
        throw sheet.refusal(
                Refusal.INVALID_INPUT,
                row,
                "holds " + Refusal.quoted(cell) + " under " + Refusal.quoted(headings.get(column)) + ", " + fault);
    }

    private void requirePresent(Row row, int column) {
        if (MISSING.matcher(sheet.cell(row, column)).matches()) {
            throw sheet.refusal(
                    Refusal.INVALID_INPUT,
                    row,
                    "has no value under " + Refusal.quoted(headings.get(column)) + ". Fill it in, or remove the row.");
        }
    }

    /** Numbers the classes in alphabetical order, whatever the order of the rows. Letter case makes no new class. */
    private List<String> classify(int column, double[] labels) {
        Function<Row, String> key = row -> Normalizer.normalize(sheet.cell(row, column), Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT);
        Map<String, String> spellings = new TreeMap<>();
        for (Row row : sheet.body()) {
            // Among words, a dash is a class, as in + and -.
            if (!sheet.cell(row, column).equals("-")) {
                requirePresent(row, column);
            }
            spellings.putIfAbsent(key.apply(row), sheet.cell(row, column));
        }
        List<String> keys = List.copyOf(spellings.keySet());
        Arrays.setAll(
                labels,
                i -> Collections.binarySearch(keys, key.apply(sheet.body().get(i))));
        changes.add("The " + keys.size() + " classes were numbered from 0 in alphabetical order.");
        return List.copyOf(spellings.values());
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
