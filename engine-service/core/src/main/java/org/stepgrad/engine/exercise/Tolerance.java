package org.stepgrad.engine.exercise;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.spi.Refusal;

/** How far an answer may be from the exact number: the larger of a distance and a share of that number. */
public record Tolerance(double absolute, double relative) {
    /** Admits three decimals, and three significant digits. */
    public static final Tolerance DEFAULT = new Tolerance(0.001, 0.005);

    // Float64 noise, so that 0.3 answers 0.1 + 0.2 even with no tolerance.
    private static final double NOISE = 1e-12;
    private static final double LARGEST_SHARE = 0.5;

    Tolerance checked() {
        if (!(absolute >= 0 && Double.isFinite(absolute) && relative >= 0 && relative <= LARGEST_SHARE)) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "The tolerance needs an absolute part of 0 or more, and a relative part from 0 to 0.5 (0.01 is 1%).");
        }
        return this;
    }

    /** The distance allowed from one number. */
    public double around(double exact) {
        return Math.max(absolute, relative * Math.abs(exact));
    }

    boolean admits(double answer, double exact) {
        return Double.isFinite(exact)
                && Math.abs(answer - exact) <= around(exact) + NOISE * Math.max(1, Math.abs(exact));
    }

    boolean admits(NdArray answer, @Nullable NdArray exact) {
        if (exact == null || !answer.shape().equals(exact.shape())) {
            return false;
        }
        for (int i = 0; i < answer.size(); i++) {
            if (!admits(answer.get(i), exact.get(i))) {
                return false;
            }
        }
        return true;
    }

    private int decimals() {
        return (int) Math.max(0, Math.min(12, Math.ceil(-Math.log10(absolute) - 1e-9)));
    }

    private int digits() {
        return (int) Math.min(12, Math.ceil(1 - Math.log10(2 * relative) - 1e-9));
    }

    /** The ways of rounding that the statement allows at every step. */
    List<DoubleUnaryOperator> roundings() {
        int decimals = decimals();
        int digits = digits();
        return List.of(
                value -> rounded(value, decimals),
                value -> value == 0 ? 0 : rounded(value, digits - 1 - (int) Math.floor(Math.log10(Math.abs(value)))));
    }

    private static double rounded(double value, int decimals) {
        double scale = Math.pow(10, decimals);
        // Halves go away from zero, as on paper.
        double rounded = Math.signum(value) * Math.floor(Math.abs(value) * scale + 0.5 + 1e-9) / scale;
        return Double.isFinite(rounded) ? rounded : value;
    }

    /** What the learner is told beforehand. */
    String statement() {
        String distance = BigDecimal.valueOf(absolute).stripTrailingZeros().toPlainString();
        String share = BigDecimal.valueOf(relative)
                        .movePointRight(2)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
        String decimals = decimals() == 0 ? "whole numbers" : decimals() + (decimals() == 1 ? " decimal" : " decimals");
        String digits = digits() + (digits() == 1 ? " significant digit" : " significant digits");
        if (absolute == 0 && relative == 0) {
            return "Answers must be exact. Fractions such as 1/3 are welcome.";
        }
        return "An answer counts if it is within "
                + (relative == 0 ? distance : absolute == 0 ? share : distance + " or " + share)
                + " of the exact value. You may round each step to "
                + (relative == 0 ? decimals : absolute == 0 ? digits : decimals + " or " + digits) + ".";
    }
}
