package org.stepgrad.engine.exercise;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.engine.language.Names;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;

/** Reads one typed answer. It takes more than an input's value does, since the question says what shape to expect. */
final class Spellings {
    private static final int LONGEST = 100_000;
    private static final Pattern FULL_WIDTH = Pattern.compile("[！-～]+");
    private static final Pattern PUNCTUATION = Pattern.compile("(?<=[\\d)\\]])(?:\\.\\.\\.|[.,;…])$");
    private static final Pattern NEGATED = Pattern.compile("[-−–]\\s*+([\\[(].*)", Pattern.DOTALL);
    private static final Pattern TRANSPOSED = Pattern.compile("(.*[\\])])(?:ᵀ|[.^]?T|')", Pattern.DOTALL);
    private static final Pattern BARE_ROWS = Pattern.compile("\\[[^\\[\\]]*+][\\s,;]*+\\[.*", Pattern.DOTALL);
    private static final Pattern BARE_LIST = Pattern.compile("[^\\[(]*");
    private static final Pattern BETWEEN_DIGITS = Pattern.compile("(?<=\\d),(?=\\d)");
    private static final Pattern DECIMALS_OR_THOUSANDS =
            Pattern.compile("(?<![\\d.,])[1-9]\\d{0,2},\\d{3}(?![\\d.]|,\\d)");
    private static final Pattern GROUPED =
            Pattern.compile("[-−–+]?[1-9]\\d{0,2}([\\p{Zs},'’_])\\d{3}(?:\\1\\d{3}){0,6}(?:\\.\\d*+)?");

    private final Inputs reader;
    private final String label;

    /** @param label what messages call the answer */
    Spellings(Inputs reader, String label) {
        this.reader = reader;
        this.label = label;
    }

    NdArray read(String text, Shape wanted) {
        if (text.length() > LONGEST) {
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "An answer may have at most " + LONGEST + " characters.");
        }
        String value =
                PUNCTUATION.matcher(withoutLeadIn(narrowed(text)).strip()).replaceFirst("");
        Matcher negated = NEGATED.matcher(value);
        Matcher transposed = TRANSPOSED.matcher(value);
        if (negated.matches()) {
            return withCommas(negated.group(1), wanted).map(number -> -number);
        } else if (transposed.matches()) {
            NdArray tensor = withCommas(transposed.group(1), wanted);
            return tensor.rank() > 1 ? tensor.transposed() : tensor;
        }
        return withCommas(value, wanted);
    }

    /** A column or a row will do for a vector, and a list of one for a number. A row will not do for a column. */
    static NdArray fitted(NdArray value, Shape wanted) {
        return value.rank() != wanted.rank() && Arrays.equals(longAxes(value.shape()), longAxes(wanted))
                ? value.reshaped(wanted)
                : value;
    }

    private static int[] longAxes(Shape shape) {
        return Arrays.stream(shape.lengths()).filter(length -> length > 1).toArray();
    }

    /** An East Asian keyboard types full-width digits and signs. */
    private static String narrowed(String text) {
        return FULL_WIDTH.matcher(text).replaceAll(wide -> Matcher.quoteReplacement(Names.key(wide.group())));
    }

    /** "x = 3", "≈ 0.5" and "2·3 = 6" all end in the answer. An '=' inside brackets is a keyword of tensor(…). */
    private static String withoutLeadIn(String text) {
        int start = 0;
        for (int i = 0, depth = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            start = depth == 0 && "=≈~".indexOf(next) >= 0 ? i + 1 : start;
        }
        return text.substring(start);
    }

    /** Commas between digits are decimal commas if that gives the wanted shape. As separators they then give another. */
    private NdArray withCommas(String text, Shape wanted) {
        Matcher thousands = DECIMALS_OR_THOUSANDS.matcher(text);
        Matcher grouped = GROUPED.matcher(text);
        if (hasDecimalCommas(text, wanted)) {
            if (thousands.find()) {
                throw new Refusal(
                        Refusal.AMBIGUOUS,
                        Refusal.quoted(thousands.group()) + " has two readings. Write "
                                + thousands.group().replace(',', '.') + " or "
                                + thousands.group().replace(",", "") + ".");
            }
            return plain(withPoints(text), wanted);
        }
        return plain(wanted.size() == 1 && grouped.matches() ? text.replace(grouped.group(1), "") : text, wanted);
    }

    private boolean hasDecimalCommas(String text, Shape wanted) {
        // In [1,2] for a number and in [[1,2],[3,4]] for a vector, a sum was forgotten.
        boolean tooDeep =
                text.chars().filter(next -> next == '[').count() > Math.min(wanted.rank(), 1) && wanted.rank() < 2;
        if (tooDeep || text.contains(".") || !BETWEEN_DIGITS.matcher(text).find()) {
            return false;
        }
        try {
            return fitted(plain(withPoints(text), wanted), wanted).shape().equals(wanted);
        } catch (Refusal noSuchReading) {
            return false;
        }
    }

    private static String withPoints(String text) {
        return BETWEEN_DIGITS.matcher(text).replaceAll(".");
    }

    private NdArray plain(String text, Shape wanted) {
        boolean bare =
                BARE_LIST.matcher(text).matches() || BARE_ROWS.matcher(text).matches();
        try {
            return reader.value(label, bare && wanted.size() > 1 ? "[" + text + "]" : text)
                    .value();
        } catch (Refusal refusal) {
            if (wanted.size() > 1 || refusal.code().equals(Refusal.LIMIT_EXCEEDED)) {
                throw refusal;
            }
            throw new Refusal(
                    refusal.code(),
                    Refusal.quoted(text) + " is not one number. Work it out, and write it as in -0.25, 1/4 or 2.5e-3.");
        }
    }
}
