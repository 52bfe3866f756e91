package org.stepgrad.spi.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.spi.Refusal;

class LatexTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "x x",
                "w1 w_{1}",
                "w₁ w_{1}",
                "w_1 w_{1}",
                "a_b a_{b}",
                "W_hidden W_{\\mathit{hidden}}",
                "loss \\mathit{loss}",
                "θ {\\theta}",
                "lambda {\\lambda}",
                "ŷ \\hat{y}",
                "_a \\mathit{\\_a}",
                "ж \\text{ж}",
                "слой1 \\text{слой}_{1}",
                "가중치 \\text{가중치}",
                "ç \\text{ç}",
                "😀 \\text{[U+1F600]}"
            })
    void namesAreSetAsATextbookWould(String name, String expected) {
        assertThat(Latex.name(name)).isEqualTo(expected);
    }

    @Test
    void numbersGetPowersOfTen() {
        assertThat(Latex.number("5.302e-65")).isEqualTo("5.302 \\times 10^{-65}");
        assertThat(Latex.number("1E+05")).isEqualTo("1 \\times 10^{5}");
        assertThat(Latex.number("NaN")).isEqualTo("\\mathrm{NaN}");
    }

    @Test
    void proseEscapesWhatTexWouldActOn() {
        assertThat(Latex.prose("50% of a_b & {c}\n\\end"))
                .isEqualTo("50\\% of a\\_b \\& \\{c\\} \\({\\backslash}\\)end");
        assertThat(Latex.prose("θ < x̄")).isEqualTo("\\({\\theta}\\) \\(<\\) \\(\\bar{x}\\)");
    }

    @Test
    void anyTextBecomesPlainMathematics() {
        Random random = new Random(4);
        int[] alphabet = "ab1_ \\{}$%&#^~'\"θж重𝑥\u0304\u0302\n".codePoints().toArray();
        for (int trial = 0; trial < 2_000; trial++) {
            int[] points = random.ints(1 + random.nextInt(8), 0, alphabet.length)
                    .map(i -> alphabet[i])
                    .toArray();
            String text = new String(points, 0, points.length);
            for (String math : new String[] {
                Latex.name(text), Latex.name(text, true), Latex.verbatim(text), Latex.code(text), Latex.number(text)
            }) {
                assertThat(LatexCheck.checked(math)).isNotEmpty();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\\frac{\\partial a}{\\partial b}",
                "\\left\\|x\\right\\|",
                "\\begin{cases} 1 & x > 0 \\\\ 0 & \\text{else} \\end{cases}",
                "\\sum_{\\substack{i \\\\ j}} a\\_b"
            })
    void mathematicsPassesTheCheck(String math) {
        assertThat(LatexCheck.checked(math)).isEqualTo(math);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\\input{notes}",
                "\\def\\a{b}",
                "\\href{a}{b}",
                "\\csname a\\endcsname",
                "^^5cinput",
                "a}{b",
                "{a",
                "a\\",
                "a % b",
                "$a",
                "#1",
                "a & b",
                "a \\\\ b",
                "\\] a \\[",
                "\\end{aligned}",
                "\\begin{verbatim}\\end{verbatim}",
                "\\begin{array}\\end{cases}",
                "\\left( a",
                "{\\left(}\\right)",
                "a\n\nb",
                "θ",
                "\\text{😀}"
            })
    void anythingElseIsAnInvalidDocument(String math) {
        assertThatThrownBy(() -> LatexCheck.checked(math))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Refusal.INVALID_DOCUMENT));
    }
}
