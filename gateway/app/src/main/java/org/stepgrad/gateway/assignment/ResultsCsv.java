package org.stepgrad.gateway.assignment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Results as a file for a spreadsheet, in which no learner's id or name can become a formula. */
final class ResultsCsv {
    // Where the list separator is a semicolon, a spreadsheet starts a cell after each one, quoted or not.
    private static final Pattern FORMULA_START = Pattern.compile("(^|;)(?=[\\h\"]*[=+\\-@＝＋－＠])");
    // Without it, Excel reads the file in the system's legacy encoding.
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private ResultsCsv() {}

    static byte[] of(List<Standing> standings) {
        StringWriter text = new StringWriter().append(BYTE_ORDER_MARK);
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.NON_EMPTY).build(text)) {
            csv.writeRecord("learner", "name", "score", "attempts", "submitted_at");
            for (Standing standing : standings) {
                csv.writeRecord(
                        text(standing.learner()),
                        text(requireNonNullElse(standing.name(), "")),
                        standing.score() == null
                                ? ""
                                : BigDecimal.valueOf(standing.score())
                                        .stripTrailingZeros()
                                        .toPlainString(),
                        Integer.toString(standing.attempts()),
                        Objects.toString(standing.submittedAt(), ""));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().getBytes(UTF_8);
    }

    private static String text(String cell) {
        return FORMULA_START.matcher(cell).replaceAll("$1'");
    }
}
