package org.stepgrad.spi.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stepgrad.spi.document.Spelling.ATOM;
import static org.stepgrad.spi.document.Spelling.NEGATION;
import static org.stepgrad.spi.document.Spelling.POWER;
import static org.stepgrad.spi.document.Spelling.PRODUCT;
import static org.stepgrad.spi.document.Spelling.SUM;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Spelling;

class FormulaPrinterTest {
    private static final Operator ADD = operator("$*", SUM, SUM);
    private static final Operator SUBTRACT = operator("$0 - $1", SUM, SUM, PRODUCT);
    private static final Operator MULTIPLY = operator("$0 * $1", PRODUCT, PRODUCT, NEGATION);
    private static final Operator NEGATE = operator("-$0", NEGATION, POWER);
    private static final Operator SQUARE = operator("$0^2", POWER, ATOM);
    private static final Formula A = leaf("a");
    private static final Formula B = leaf("b");

    private static Operator operator(String template, int precedence, Integer... arguments) {
        Spelling spelling = new Spelling(template, precedence, List.of(arguments), " + ");
        return new Operator(template, Map.of(Notation.CODE, spelling, Notation.LATEX, spelling), Map.of(), List.of());
    }

    private static Formula leaf(String text) {
        return new Formula.Value(text);
    }

    private static Formula apply(Operator operator, Formula... arguments) {
        return new Formula.Application(operator, List.of(arguments), Map.of("axis", "(0, 2)", "at", "1:, None"));
    }

    private static String print(Notation notation, Formula formula) {
        return new FormulaPrinter(notation, node -> node instanceof Formula.Value value ? value.quantity() : null)
                .print(formula);
    }

    private static String code(Formula formula) {
        return print(Notation.CODE, formula);
    }

    @Test
    void bracketsAppearOnlyWhereTheyChangeTheReading() {
        assertThat(code(apply(MULTIPLY, apply(ADD, A, B), B))).isEqualTo("(a + b) * b");
        assertThat(code(apply(ADD, apply(MULTIPLY, A, B), B, A))).isEqualTo("a * b + b + a");
        assertThat(code(apply(SUBTRACT, apply(SUBTRACT, A, B), B))).isEqualTo("a - b - b");
        assertThat(code(apply(SUBTRACT, A, apply(SUBTRACT, B, B)))).isEqualTo("a - (b - b)");
        assertThat(code(apply(NEGATE, apply(SQUARE, A)))).isEqualTo("-a^2");
        assertThat(code(apply(SQUARE, apply(NEGATE, A)))).isEqualTo("(-a)^2");
        assertThat(code(apply(operator("f($0)", ATOM), apply(ADD, leaf("-1"), B))))
                .isEqualTo("f(-1 + b)");
    }

    @Test
    void aMinusSignNeverFollowsAnOperator() {
        assertThat(code(apply(MULTIPLY, leaf("-2"), leaf("-3")))).isEqualTo("-2 * (-3)");
        assertThat(code(apply(ADD, A, apply(MULTIPLY, leaf("-2"), B)))).isEqualTo("a + (-2) * b");
        assertThat(code(apply(NEGATE, leaf("-2")))).isEqualTo("-(-2)");
    }

    @Test
    void aNegativeOrScientificBaseIsBracketed() {
        assertThat(code(apply(SQUARE, leaf("-2")))).isEqualTo("(-2)^2");
        assertThat(code(apply(SQUARE, leaf("1e-5")))).isEqualTo("(1e-5)^2");
        assertThat(print(Notation.LATEX, apply(SQUARE, leaf(Latex.number("1e-5")))))
                .isEqualTo("\\left(1 \\times 10^{-5}\\right)^2");
    }

    @Test
    void attributesFillTheirPlaces() {
        assertThat(code(apply(operator("sum($0, axis=$axis)", ATOM), A))).isEqualTo("sum(a, axis=(0, 2))");
        assertThat(print(Notation.LATEX, apply(operator("$0[$at]", ATOM), A))).isEqualTo("a[1{:}, \\mathrm{None}]");
    }

    @Test
    void templatesCannotJoinIntoALatexCommand() {
        Formula joined = apply(operator("\\in$0{notes}", ATOM), leaf("put"));
        assertThatThrownBy(() -> print(Notation.LATEX, joined))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("\\input");
    }

    @Test
    void aTreeThatDoublesAtEveryLevelIsRefused() {
        Formula tree = A;
        for (int level = 0; level < 60; level++) {
            tree = apply(operator("$0$0", ATOM), tree);
        }
        Formula doubling = tree;
        assertThatThrownBy(() -> code(doubling))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Refusal.LIMIT_EXCEEDED));
    }
}
