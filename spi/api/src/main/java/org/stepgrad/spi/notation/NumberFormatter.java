package org.stepgrad.spi.notation;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.IntStream;

/** Prints numbers to a count of significant digits, in ASCII. Whole numbers are bare, and -0 is 0. */
public final class NumberFormatter {
    /** Prints the shortest text that reads back as the same number. */
    public static final NumberFormatter EXACT = new NumberFormatter(17);

    private static final double[] POWERS = IntStream.rangeClosed(0, 22)
            .mapToDouble(n -> Double.parseDouble("1e" + n))
            .toArray();
    // Above this, doubles are whole only because they have run out of digits.
    private static final double LARGEST_WHOLE = 1e15;
    // Between these, a number is written without an exponent.
    private static final double SMALLEST_PLAIN = 1e-4;
    private static final double LARGEST_PLAIN = 1e6;
    // Up to this many digits, scaling in float64 finds the right ones.
    private static final int FAST_DIGITS = 9;
    private static final double MARGIN = 1e-4;
    // 0.1 + 0.2 is shown as 0.3 and counts as exact: no reader who redoes it is misled.
    private static final double NOISE = 1e-14;

    private final int digits;

    /** A formatter for 1 to 17 significant digits. Digits before the point are never replaced by zeros. */
    public NumberFormatter(int digits) {
        this.digits = digits;
    }

    /** The number as text: {@code 42}, {@code -0.1344}, {@code 5.302e-65}, {@code NaN}, {@code Infinity}. */
    public String text(double value) {
        double size = Math.abs(value);
        if (size < LARGEST_WHOLE && value == (long) value) {
            return Long.toString((long) value);
        }
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        boolean plain = size >= SMALLEST_PLAIN && size < LARGEST_PLAIN;
        if (plain) {
            int decimals = decimals(size);
            long scaled = scaled(size, decimals);
            // A number as people type it has few digits, and is the same at any greater precision.
            if (digits <= FAST_DIGITS || scaled / POWERS[decimals] == size) {
                return withPoint(value < 0, scaled, decimals);
            }
        }
        if (!plain && digits <= FAST_DIGITS) {
            // Most adjoints of a deep program are tiny. Only one near a tie or a power of ten needs the exact way
            // below.
            int exponent = exponent(size);
            double mantissa = mantissa(size, exponent);
            if (mantissa >= POWERS[digits - 1]
                    && mantissa < POWERS[digits] - 1
                    && Math.abs(mantissa - Math.floor(mantissa) - 0.5) > MARGIN) {
                return withPoint(value < 0, Math.round(mantissa), digits - 1) + "e" + exponent;
            }
        }
        BigDecimal shortest = BigDecimal.valueOf(value);
        int kept = plain ? Math.max(digits, shortest.precision() - shortest.scale()) : digits;
        BigDecimal rounded =
                shortest.round(new MathContext(kept, RoundingMode.HALF_UP)).stripTrailingZeros();
        if (plain) {
            return rounded.toPlainString();
        }
        int exponent = rounded.precision() - rounded.scale() - 1;
        return rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    /** Whether {@link #text} loses something of the number, so that a line using it needs ≈. */
    public boolean rounds(double value) {
        double size = Math.abs(value);
        if (!Double.isFinite(value) || (size < LARGEST_WHOLE && value == (long) value)) {
            return false;
        }
        double shown;
        if (size >= SMALLEST_PLAIN && size < LARGEST_PLAIN && digits <= FAST_DIGITS) {
            int decimals = decimals(size);
            shown = scaled(size, decimals) / POWERS[decimals];
        } else {
            double mantissa = digits <= FAST_DIGITS && (size < SMALLEST_PLAIN || size >= LARGEST_PLAIN)
                    ? mantissa(size, exponent(size))
                    : 0;
            if (Math.abs(mantissa - Math.rint(mantissa)) > MARGIN) {
                return true;
            }
            shown = Double.parseDouble(text(size));
        }
        return Math.abs(shown - size) > NOISE * size;
    }

    private static int exponent(double size) {
        return (int) Math.floor(Math.log10(size));
    }

    /** The shown digits as a whole part, to within {@link #MARGIN}; NaN for a number too small to be scaled so. */
    private double mantissa(double size, int exponent) {
        return exponent < -300 ? Double.NaN : size / Math.pow(10, exponent) * POWERS[digits - 1];
    }

    private int decimals(double size) {
        int decimals = 0;
        while (size * POWERS[decimals] < POWERS[Math.min(digits, FAST_DIGITS) - 1]) {
            decimals++;
        }
        return decimals;
    }

    private static long scaled(double size, int decimals) {
        // The nudge rounds a typed tie such as 1.0005 up, as on paper, though its double lies just below.
        return (long) (size * POWERS[decimals] * (1 + 4e-16) + 0.5);
    }

    private static String withPoint(boolean negative, long scaled, int decimals) {
        long rest = scaled;
        int places = decimals;
        while (places > 0 && rest % 10 == 0) {
            rest /= 10;
            places--;
        }
        char[] text = new char[24];
        int start = text.length;
        for (int place = 0; place <= places || rest > 0; place++, rest /= 10) {
            if (place == places && places > 0) {
                text[--start] = '.';
            }
            text[--start] = (char) ('0' + rest % 10);
        }
        if (negative) {
            text[--start] = '-';
        }
        return new String(text, start, text.length - start);
    }
}
