package org.stepgrad.engine.operation;

import static org.stepgrad.engine.formula.Term.ONE;
import static org.stepgrad.engine.formula.Term.ZERO;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Comparison;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Spelling;

/** The operators of arithmetic, with broadcasting. */
public final class ArithmeticOperations {
    private static final Term MINUS_ONE = Term.number(-1);
    private static final Operator SAME =
            Written.symbol("same", "$0", Spelling.ATOM).operator();
    private static final Operator DETACHED =
            Written.call("detach", "detach($0)").numpy("np.copy($0)").operator();
    private static final Operator TIMES_LOG = timesLog("times_log", "·", "\\cdot");
    private static final Operator TIMES_LOG_TENSORS = timesLog("times_log_tensors", "⊙", "\\odot");

    static final List<Definition> ALL = List.of(
            binary("add", "Add", "+", (a, b) -> sum(List.of(a, b), new int[] {0, 1})),
            binary(
                            "subtract",
                            "Subtract",
                            "-",
                            (a, b) -> Operation.elementwise(
                                    Algebra.difference(a, b),
                                    List.of(a, b),
                                    (site, occurrence) -> occurrence == 0 ? ONE : MINUS_ONE))
                    .alsoCalled("sub"),
            binary(
                            "multiply",
                            "Multiply",
                            "*",
                            (a, b) -> Operation.elementwise(
                                    Algebra.product(a, b),
                                    List.of(a, b),
                                    (site, occurrence) -> occurrence == 0 ? b : a))
                    .alsoCalled("mul"),
            binary(
                            "divide",
                            "Divide",
                            "/",
                            (a, b) -> Operation.elementwise(
                                    Algebra.quotient(a, b),
                                    List.of(a, b),
                                    (site, occurrence) -> occurrence == 0
                                            ? ONE.over(b)
                                            : a.negated().over(b.squared())))
                    .alsoCalled("div")
                    .withDomain("it divides by 0"),
            infix("**", new Definition("power(a, b)", "Power", call -> power(call.tensor("a"), call.tensor("b"))))
                    .alsoCalled("pow")
                    .withConvention("At a base of 0, x**0 has slope 0 in x, and 0**y has slope 0 in y for y >= 0.")
                    .withDomain(
                            "a negative base needs a whole exponent, and a base of 0 needs an exponent that is not negative"),
            unary("negative", "Negate", Algebra::negation, x -> MINUS_ONE)
                    .typed("-x")
                    .alsoCalled("neg")
                    .withExample("-x", "x=3"),
            unary("square", "Square", Term::squared, Term.TWO::times).withExample("square(x)", "x=3"),
            unary("identity", "Copy", x -> unchanged(SAME, x), x -> ONE)
                    .typed("a = b")
                    .alsoCalled("clone", "copy", "float", "double")
                    .withExample("y = x", "x=3"),
            new Definition(
                            "detach(x)",
                            "Detach",
                            call -> Operation.withoutGradient(unchanged(DETACHED, call.tensor("x"))))
                    .alsoCalled("stop_gradient")
                    .withConvention("The value passes, and no gradient comes back.")
                    .withExample("detach(x)", "x=3"));

    private ArithmeticOperations() {}

    /** A chain of {@code +} as one operation; see {@link Algebra#sum(List, int[])}. */
    public static Operation sum(List<Term> terms, int[] additions) {
        return Operation.elementwise(Algebra.sum(terms, additions), terms, (site, occurrence) -> ONE);
    }

    private static Definition binary(
            String name, String title, String symbol, BiFunction<Term, Term, Operation> operation) {
        return infix(
                symbol,
                Definition.ofTensors(name + "(a, b)", title, both -> operation.apply(both.get(0), both.get(1))));
    }

    private static Definition infix(String symbol, Definition definition) {
        return definition.typed("a " + symbol + " b").broadcasting().withExample("a " + symbol + " b", "a=3, b=4");
    }

    private static Definition unary(String name, String title, UnaryOperator<Term> forward, UnaryOperator<Term> local) {
        return Definition.ofTensors(
                name + "(x)",
                title,
                x -> Operation.elementwise(forward.apply(x.get(0)), x, (site, occurrence) -> local.apply(x.get(0))));
    }

    private static Term unchanged(Operator operator, Term x) {
        return Term.apply(operator, x.shape(), values -> values[0], x);
    }

    private static Operation power(Term base, Term exponent) {
        Operation power = Operation.elementwise(
                Algebra.power(base, exponent),
                List.of(base, exponent),
                (site, occurrence) -> occurrence == 0 ? byBase(base, exponent) : byExponent(base, site.result()));
        Double constant = exponent.constant();
        return constant != null && constant != 0
                ? power
                : power.kinkedWhere(
                        site -> Comparison.EQUAL.of(base, ZERO).times(Comparison.GREATER_EQUAL.of(exponent, ZERO)));
    }

    private static Term byBase(Term base, Term exponent) {
        Double constant = exponent.constant();
        if (constant == null || !Double.isFinite(constant)) {
            return Algebra.scaled(exponent, Algebra.power(base, exponent.minus(ONE)));
        }
        if (constant == 0 || constant == 1) {
            return Term.number(constant);
        }
        // In decimal, so that x**1.1 gives x**0.1 and not x**0.10000000000000009.
        return exponent.times(
                constant == 2
                        ? base
                        : Algebra.power(
                                base,
                                Term.number(BigDecimal.valueOf(constant)
                                        .subtract(BigDecimal.ONE)
                                        .doubleValue())));
    }

    private static Term byExponent(Term base, Term result) {
        if (Objects.equals(base.constant(), Math.E)) {
            return result;
        }
        // At a base of 0 the power is finite exactly when the exponent is not negative.
        return Algebra.pairwise(
                base.rank() == 0 ? TIMES_LOG : TIMES_LOG_TENSORS,
                result,
                base,
                (power, x) -> x == 0 && Double.isFinite(power) ? 0 : power * Math.log(x));
    }

    private static Operator timesLog(String id, String mathbook, String latex) {
        return Written.symbol(id, "$0 * log($1)", Spelling.PRODUCT, Spelling.PRODUCT, Spelling.ENCLOSED)
                .mathbook("$0 " + mathbook + " log($1)")
                .latex("$0 " + latex + " \\log\\!\\left($1\\right)")
                .numpyCall(
                        "times_log($0, $1)",
                        "times_log(power, base) = power * np.log(np.where(np.logical_and(base == 0, np.isfinite(power)), 1.0, base))")
                .operator();
    }
}
