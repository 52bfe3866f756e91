package org.stepgrad.spi.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberFormatterTest {
    private final NumberFormatter four = new NumberFormatter(4);

    @ParameterizedTest
    @CsvSource({
        "42, 42, false",
        "-0.0, 0, false",
        "123456789, 123456789, false",
        "0.25, 0.25, false",
        "-0.13437413739, -0.1344, true",
        "1.0005, 1.001, true",
        "9.99996, 10, true",
        "0.30000000000000004, 0.3, false",
        "12345.678, 12346, true",
        "0.00012344, 0.0001234, true",
        "0.00001, 1e-5, false",
        "5.301718666092324e-65, 5.302e-65, true",
        "1e15, 1e15, false",
        "4.9e-324, 4.9e-324, false",
        "NaN, NaN, false",
        "-Infinity, -Infinity, false"
    })
    void printsFourDigitsAndSaysWhenItRounded(double value, String text, boolean rounds) {
        assertThat(four.text(value)).isEqualTo(text);
        assertThat(four.rounds(value)).isEqualTo(rounds);
    }

    @Test
    void theLargestNumberIsRoundedThoughItsTextOverflows() {
        assertThat(four.text(Double.MAX_VALUE)).isEqualTo("1.798e308");
        assertThat(four.rounds(Double.MAX_VALUE)).isTrue();
    }

    @Test
    void roundsAsBigDecimalDoesAtEveryPrecision() {
        Random random = new Random(1);
        for (int trial = 0; trial < 30_000; trial++) {
            int digits = 1 + random.nextInt(17);
            // Half are short decimals as people type them, which often lie on a tie.
            double value = trial % 2 == 0
                    ? random.nextGaussian()
                            * Math.pow(10, trial % 4 == 0 ? random.nextInt(20) - 10 : -random.nextInt(320))
                    : Double.parseDouble((random.nextInt(200_000) - 100_000) + "e-"
                            + (1 + random.nextInt(trial % 4 == 1 ? 9 : 300)));
            BigDecimal exact = BigDecimal.valueOf(value);
            int wholeDigits = exact.precision() - exact.scale();
            boolean keepsWholeDigits = wholeDigits <= 6 || value == Math.rint(value);
            BigDecimal expected = exact.round(
                    new MathContext(keepsWholeDigits ? Math.max(digits, wholeDigits) : digits, RoundingMode.HALF_UP));

            assertThat(new BigDecimal(new NumberFormatter(digits).text(value)))
                    .as("%s to %d digits", value, digits)
                    .isEqualByComparingTo(expected);
            double lost = Math.abs(expected.doubleValue() - value);
            if (lost == 0 || lost > 1e-13 * Math.abs(value)) {
                assertThat(new NumberFormatter(digits).rounds(value))
                        .as("%s to %d digits is rounded", value, digits)
                        .isEqualTo(lost > 0);
            }
        }
    }

    @Test
    void exactTextReadsBackAsTheSameNumber() {
        Random random = new Random(2);
        for (int trial = 0; trial < 5_000; trial++) {
            double value = trial % 2 == 0 ? Double.longBitsToDouble(random.nextLong()) : random.nextGaussian();
            assertThat(Double.valueOf(NumberFormatter.EXACT.text(value))).isEqualTo(Double.valueOf(value));
        }
    }
}
