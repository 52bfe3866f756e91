package org.stepgrad.engine.operation;

import static org.stepgrad.engine.formula.Term.ONE;
import static org.stepgrad.engine.formula.Term.TWO;
import static org.stepgrad.engine.formula.Term.ZERO;
import static org.stepgrad.engine.operation.ScalarFunction.written;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erf;
import org.stepgrad.engine.formula.Comparison;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.engine.tensor.Activation;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.RealFunctions;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Spelling;

/** Functions of one number. In each local derivative, x is the argument and y the result. */
final class ElementwiseFunctions {
    static final ScalarFunction EXP = new ScalarFunction("exp", Math::exp);
    static final ScalarFunction LOG = new ScalarFunction("log", Math::log);
    static final ScalarFunction SQRT = new ScalarFunction(
            written("sqrt")
                    .in(Notation.MATHBOOK, "√$0", Spelling.POWER, Spelling.ATOM)
                    .in(Notation.LATEX, "\\sqrt{$0}", Spelling.POWER)
                    .operator(),
            Math::sqrt);

    private static final String NUMPY_SIGMOID = "sigmoid(x) = np.exp(-np.logaddexp(0.0, -x))";
    private static final String NUMPY_NORMAL = "normal_cdf(x) = np.vectorize(math.erfc)(-x / math.sqrt(2)) / 2";
    private static final String NEEDS_POSITIVE = "a logarithm is finite only for numbers above 0";
    private static final String NEEDS_UNIT = "its argument must lie between -1 and 1";

    private static final ScalarFunction SIN = new ScalarFunction("sin", Math::sin);
    private static final ScalarFunction COS = new ScalarFunction("cos", Math::cos);
    private static final ScalarFunction SINH = new ScalarFunction("sinh", Math::sinh);
    private static final ScalarFunction COSH = new ScalarFunction("cosh", Math::cosh);
    private static final ScalarFunction SIGN = new ScalarFunction("sign", Math::signum);
    private static final ScalarFunction ABS = new ScalarFunction(
            written("abs").mathbook("|$0|").latex("\\left|$0\\right|").operator(), Math::abs);
    static final ScalarFunction SIGMOID = new ScalarFunction(
            written("sigmoid")
                    .latex("\\sigma\\!\\left($0\\right)")
                    .numpyCall("sigmoid($0)", NUMPY_SIGMOID)
                    .operator(),
            Activation.SIGMOID);
    private static final ScalarFunction NORMAL_DISTRIBUTION = new ScalarFunction(
            written("normal_cdf")
                    .mathbook("Φ($0)")
                    .latex("\\Phi\\!\\left($0\\right)")
                    .numpyCall("normal_cdf($0)", NUMPY_NORMAL)
                    .defined(
                            "Φ(x) = (1 + erf(x / √2)) / 2",
                            "normal_cdf(x) = (1 + erf(x / sqrt(2))) / 2",
                            "\\Phi(x) = \\frac{1 + \\operatorname{erf}(x / \\sqrt{2})}{2}")
                    .operator(),
            RealFunctions::normalDistribution);
    private static final ScalarFunction NORMAL_DENSITY = new ScalarFunction(
            written("normal_pdf")
                    .mathbook("φ($0)")
                    .latex("\\varphi\\!\\left($0\\right)")
                    .numpyCall("normal_pdf($0)", "normal_pdf(x) = np.exp(-x * x / 2) / math.sqrt(2 * math.pi)")
                    .defined(
                            "φ(x) = exp(−x² / 2) / √(2π)",
                            "normal_pdf(x) = exp(-x**2 / 2) / sqrt(2 * pi)",
                            "\\varphi(x) = \\frac{e^{-x^2/2}}{\\sqrt{2\\pi}}")
                    .operator(),
            RealFunctions::normalDensity);
    private static final Term PI = Term.apply(
            Written.symbol("pi", "pi", Spelling.ATOM)
                    .mathbook("π")
                    .latex("\\pi")
                    .numpy("math.pi")
                    .operator(),
            Shape.SCALAR,
            none -> NdArray.scalar(Math.PI));

    static final List<Definition> ALL = List.of(
            EXP.define("Exponential", (x, y) -> y),
            new ScalarFunction("expm1", Math::expm1).define("Exponential minus 1", (x, y) -> EXP.of(x)),
            LOG.define("Natural logarithm", (x, y) -> ONE.over(x))
                    .alsoCalled("ln")
                    .withDomain(NEEDS_POSITIVE),
            new ScalarFunction("log2", RealFunctions::log2)
                    .define("Base-2 logarithm", (x, y) -> ONE.over(x.times(LOG.of(TWO))))
                    .withDomain(NEEDS_POSITIVE),
            new ScalarFunction("log10", Math::log10)
                    .define("Base-10 logarithm", (x, y) -> ONE.over(x.times(LOG.of(Term.number(10)))))
                    .withDomain(NEEDS_POSITIVE),
            new ScalarFunction("log1p", Math::log1p)
                    .define("Logarithm of 1 + x", (x, y) -> ONE.over(ONE.plus(x)))
                    .withDomain("log(1 + x) is finite only for x above -1"),
            SQRT.define("Square root", (x, y) -> ONE.over(TWO.times(y)))
                    .withDomain("a negative number has no square root"),
            Definition.ofTensors("abs(x)", "Absolute value", operands -> {
                        Term x = operands.get(0);
                        return ABS.bind(x, (argument, y) -> SIGN.of(argument))
                                .gating()
                                .kinkedWhere(site -> Comparison.EQUAL.of(x, ZERO));
                    })
                    .alsoCalled("absolute", "fabs")
                    .withConvention("At 0 the slope is taken as 0.")
                    .withExample("abs(x)", "x=-2"),
            SIN.define("Sine", (x, y) -> COS.of(x)),
            COS.define("Cosine", (x, y) -> SIN.of(x).negated()),
            new ScalarFunction("tan", Math::tan).define("Tangent", (x, y) -> ONE.plus(y.squared())),
            inverse("sin", Math::asin)
                    .define("Arcsine", (x, y) -> ONE.over(SQRT.of(ONE.minus(x.squared()))))
                    .alsoCalled("arcsin")
                    .withDomain(NEEDS_UNIT),
            inverse("cos", Math::acos)
                    .define("Arccosine", (x, y) -> Term.number(-1).over(SQRT.of(ONE.minus(x.squared()))))
                    .alsoCalled("arccos")
                    .withDomain(NEEDS_UNIT),
            inverse("tan", Math::atan)
                    .define("Arctangent", (x, y) -> ONE.over(ONE.plus(x.squared())))
                    .alsoCalled("arctan"),
            SINH.define("Hyperbolic sine", (x, y) -> COSH.of(x)),
            COSH.define("Hyperbolic cosine", (x, y) -> SINH.of(x)),
            new ScalarFunction("tanh", Activation.TANH).define("Tanh", (x, y) -> ONE.minus(y.squared())),
            SIGMOID.define("Sigmoid", (x, y) -> y.times(ONE.minus(y))).alsoCalled("σ", "expit", "logistic"),
            new ScalarFunction(
                            written("softplus")
                                    .numpy("np.logaddexp(0.0, $0)")
                                    .defined(
                                            "softplus(x) = log(1 + exp(x))",
                                            "softplus(x) = log(1 + exp(x))",
                                            "\\operatorname{softplus}(x) = \\log(1 + e^x)")
                                    .operator(),
                            RealFunctions::softplus)
                    .define("Softplus", (x, y) -> SIGMOID.of(x)),
            new ScalarFunction(
                            written("silu")
                                    .numpyCall("silu($0)", NUMPY_SIGMOID, "silu(x) = x * sigmoid(x)")
                                    .defined(
                                            "silu(x) = x · sigmoid(x)",
                                            "silu(x) = x * sigmoid(x)",
                                            "\\operatorname{silu}(x) = x \\, \\sigma(x)")
                                    .operator(),
                            x -> x * RealFunctions.sigmoid(x))
                    .define("SiLU", (x, y) -> y.plus(SIGMOID.of(x).times(ONE.minus(y))))
                    .alsoCalled("swish"),
            new ScalarFunction(
                            written("gelu")
                                    .numpyCall("gelu($0)", NUMPY_NORMAL, "gelu(x) = x * normal_cdf(x)")
                                    .defined(
                                            "gelu(x) = x · (1 + erf(x / √2)) / 2",
                                            "gelu(x) = x * (1 + erf(x / sqrt(2))) / 2",
                                            "\\operatorname{gelu}(x) = x \\, \\frac{1 + \\operatorname{erf}(x / \\sqrt{2})}{2}")
                                    .operator(),
                            x -> x * RealFunctions.normalDistribution(x))
                    .define("GELU", (x, y) -> NORMAL_DISTRIBUTION.of(x).plus(x.times(NORMAL_DENSITY.of(x)))),
            new ScalarFunction(
                            written("erf").numpy("np.vectorize(math.erf)($0)").operator(), x -> Erf.value(x))
                    .define(
                            "Error function",
                            (x, y) -> TWO.over(SQRT.of(PI))
                                    .times(EXP.of(x.squared().negated()))));

    private ElementwiseFunctions() {}

    private static ScalarFunction inverse(String name, DoubleUnaryOperator function) {
        return new ScalarFunction(
                written("a" + name)
                        .latex("\\arc" + name + "\\!\\left($0\\right)")
                        .numpy("np.arc" + name + "($0)")
                        .operator(),
                function);
    }
}
