package org.stepgrad.example;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.stepgrad.spi.Option;
import org.stepgrad.spi.Options;
import org.stepgrad.spi.TextRenderer;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.spi.notation.NumberFormatter;

/** Prints a row for each element of each quantity: its value and, after a backward pass, its adjoint. */
public final class CsvRenderer implements TextRenderer {
    private static final Option SEPARATOR =
            Option.choice("separator", "What stands between cells", List.of("comma", "semicolon", "tab"));
    private static final Map<String, String> SEPARATORS = Map.of("comma", ",", "semicolon", ";", "tab", "\t");

    @Override
    public String id() {
        return "csv";
    }

    @Override
    public String title() {
        return "Values as CSV";
    }

    @Override
    public String mediaType() {
        return "text/csv";
    }

    @Override
    public List<Option> options() {
        return List.of(SEPARATOR, Option.PRECISION);
    }

    @Override
    public String text(Document document, Options options) {
        // The host passes only the kinds that kinds() names, which by default is this one.
        Computation computation = (Computation) document;
        boolean backward = computation.mode() == Mode.FORWARD_BACKWARD;
        String separator = Objects.requireNonNull(SEPARATORS.get(options.text(SEPARATOR)));
        NumberFormatter numbers = new NumberFormatter(options.integer(Option.PRECISION));

        StringBuilder csv = new StringBuilder(String.join(separator, "quantity", "role", "element", "value"));
        csv.append(backward ? separator + "adjoint\r\n" : "\r\n");
        for (Quantity quantity : computation.quantities()) {
            String name = cell(quantity.id());
            Tensor adjoint = quantity.adjoint();
            for (int element = 0; element < quantity.value().size(); element++) {
                csv.append(String.join(
                        separator,
                        name,
                        quantity.role().id(),
                        Integer.toString(element),
                        numbers.text(quantity.value().get(element))));
                if (backward) {
                    // No gradient is not a gradient of zero, so its cell stays empty.
                    csv.append(separator).append(adjoint == null ? "" : numbers.text(adjoint.get(element)));
                }
                csv.append("\r\n");
            }
        }
        return csv.toString();
    }

    /** A name is the user's text. A spreadsheet would run one that starts like a formula, unless an apostrophe leads. */
    private static String cell(String name) {
        boolean formula = name.matches("(?s)\\s*[=+@-].*") && !name.matches("-[0-9.]+");
        return '"' + (formula ? "'" : "") + name.replace("\"", "\"\"") + '"';
    }
}
