package org.stepgrad.engine.dataset;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stepgrad.spi.Refusal;

/** The rows of a CSV text that hold anything, split at the separator that yields the most numbers. */
record Rows(char separator, List<Row> all) {
    // In order of preference: 5,1;3,5 yields two numbers either way, and no comma-separated table of numbers holds a
    // semicolon.
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', ' ');
    private static final int SAMPLE_CHARACTERS = 1 << 16;
    private static final Pattern DECLARED = Pattern.compile("(?i)\"?sep=([\t;|, ])\"?[\t;|, ]*(?=\\R)");
    private static final Pattern BLANKS = Pattern.compile("[\\p{Z}\\p{Cc}]+");
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    static Rows of(String name, String csv, int mostCells) {
        String text = csv.startsWith("\uFEFF") ? csv.substring(1) : csv;
        Matcher declared = DECLARED.matcher(text);
        boolean isDeclared = declared.lookingAt();
        char separator = isDeclared ? declared.group(1).charAt(0) : likeliest(text);
        try {
            List<Row> rows = split(isDeclared ? text.substring(declared.end()) : text, separator, mostCells);
            if (rows.stream().mapToLong(row -> row.cells().size()).sum() > mostCells) {
                throw new Refusal(
                        Refusal.LIMIT_EXCEEDED, "The dataset " + name + " has more than " + mostCells + " cells.");
            }
            return new Rows(separator, rows);
        } catch (CsvParseException e) {
            throw new Refusal(
                    Refusal.INVALID_INPUT,
                    "The dataset " + name + " cannot be read as CSV: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    private static char likeliest(String text) {
        String sample = text.substring(0, Math.min(text.length(), SAMPLE_CHARACTERS));
        char best = ',';
        long most = 0;
        for (char separator : SEPARATORS) {
            long numbers = numbersIn(sample, separator);
            if (numbers > most) {
                most = numbers;
                best = separator;
            }
        }
        return best;
    }

    private static long numbersIn(String sample, char separator) {
        try {
            return split(sample, separator, SAMPLE_CHARACTERS).stream()
                    .filter(row -> row.filled() > 1)
                    .mapToLong(Row::numbers)
                    .sum();
        } catch (CsvParseException wrongSeparator) {
            return 0;
        }
    }

    /** Stops at the first row past the limit. */
    private static List<Row> split(String text, char separator, int mostCells) {
        List<Row> rows = new ArrayList<>();
        long cells = 0;
        for (CsvRecord record : CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .ofCsvRecord(text)) {
            Row row = new Row(
                    record.getStartingLineNumber(),
                    record.getFields().stream()
                            .map(Rows::trimmed)
                            .filter(cell -> separator != ' ' || !cell.isEmpty())
                            .toList());
            if (row.filled() > 0) {
                rows.add(row);
                cells += row.cells().size();
            }
            if (cells > mostCells) {
                break;
            }
        }
        return rows;
    }

    private static String trimmed(String cell) {
        if (cell.chars().allMatch(c -> c > '"' && c < 0x7f)) {
            return cell;
        }
        String text = BLANKS.matcher(INVISIBLE.matcher(cell).replaceAll(""))
                .replaceAll(" ")
                .strip();
        // After a space, a quote opens no CSV field, though people mean it to.
        return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1).strip()
                : text;
    }
}
