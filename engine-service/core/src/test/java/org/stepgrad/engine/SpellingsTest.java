package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stepgrad.engine.Documents.explain;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.engine.language.Inputs;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Quantity;

class SpellingsTest {
    private static final String INPUTS =
            "x=3, y=4, t=0.5, N=2, u=[1, 2], v=[3, -1], W=[[1, 2], [3, 5]], B=randn(2, 3, 4), k=[1, 0], θ=0.3, ŷ=0.6, w₁=7";

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            \\frac{1}{2}(y - \\hat{y})^2 => 0.5*(y - ŷ)**2
            $L = \\sigma(\\theta x + t)$ => sigmoid(θ*x + t)
            \\[ 2\\sqrt{x^2+y^2} \\cdot \\left( x+y \\right)^{2} \\] => 2*sqrt(x**2 + y**2) * (x+y)**2
            -\\left[t \\log{y} + (1-t)\\,\\ln\\big(x\\big)\\right] => -(t*log(y) + (1-t)*log(x))
            \\tanh(\\mathbf{W}^\\top \\vec u) \\odot \\operatorname{ReLU}(v) => tanh(W.T @ u) * relu(v)
            x \\frac{\\|u\\|^2}{1 + \\dfrac{x}{y}} + \\max\\{0, x\\} => x * norm(u)**2 / (1 + x/y) + relu(x)
            a_{12} = 2x; \\alpha_1 = a_{12} y; \\alpha_{1} \\pi => 2*x*y*pi
            \\begin{bmatrix} 1 & 2 \\\\ 3 & -4 \\end{bmatrix} u => [[1, 2], [3, -4]] @ u
            L = x*y. => x*y
            -t \\log \\hat{y} - (1-t) \\log(1-\\hat{y}) => -t*log(ŷ) - (1-t)*log(1-ŷ)
            sin x cos y + sin 2x + log x / log 2 + ln|t - x| => sin(x)*cos(y) + sin(2*x) + log(x)/log(2) + log(x - t)
            sin² x + cos^2(y) + \\tanh^{3} t + sin x^2 => sin(x)**2 + cos(y)**2 + tanh(t)**3 + sin(x**2)
            \\log_2 x + log log y + \\exp \\frac{t}{2} + |sin x| => log2(x) + log(log(y)) + exp(t/2) + abs(sin(x))
            f = h² where h = tanh z, z = t x => tanh(t*x)**2
            f = h², where z = t x and h = tanh z => tanh(t*x)**2
            z = x + y, f = z*z => (x + y)**2
            2 where(u > 1, u, v) => 2 * where(u > 1, u, v)
            at = 2; x at => 2*x
            F.binary_cross_entropy_with_logits(v, u / 2) => binary_cross_entropy(sigmoid(v), u / 2)
            x² + y⁻¹ + x¹⁰ => x**2 + y**-1 + x**10
            -x² + 2^-t + 2^t^2 => -(x**2) + 2**(-t) + 2**(t**2)
            √x + √(x + y) + 2√y => sqrt(x) + sqrt(x + y) + 2*sqrt(y)
            ½x + ¾ => 0.5*x + 0.75
            ½‖W u − v‖₂² => 0.5 * norm(W @ u - v)**2
            ||u||^2 + 2|x - y| => norm(u)**2 + 2*abs(x - y)
            x·y ⋅ t × 2 ÷ y – 1 => x*y*t*2/y - 1
            v ⊙ W u => v * (W @ u)
            Wᵀu + W^T v + W^{T}u + W^⊤ v => W.T @ u + W.T @ v + W.T @ u + W.T @ v
            uᵀv + u^Tv + uᵀ W v => u @ v + u @ v + u @ W @ v
            u vᵀ => outer(u, v)
            3(x+1)(y)(t) => 3*(x+1)*y*t
            x(y+1)^2 => x*(y+1)**2
            3x^2y => 3*x**2*y
            -t log(y) - (1-t) ln(y) => -t*log(y) - (1-t)*log(y)
            1/2 (y-t)^2 => 0.5*(y-t)**2
            1/N sum(u) => sum(u)/N
            2e-3x + 2e => 0.002*x + 2*exp(1)
            1/(1 + e^{-θ}) + 2π => sigmoid(θ) + 2*3.141592653589793
            σ(θ) + Σ(u) + ∑(v) => sigmoid(θ) + sum(u) + sum(v)
            w₁x + 2w₁θ => w₁*x + 2*w₁*θ
            max（x，y） ＋ torch.max(x, torch.tensor(5.)) => maximum(x, y) + maximum(x, 5)
            u.unsqueeze(-1) * np.expand_dims(v, 0).squeeze(0) => outer(u, v)
            ŷ * w1 + 𝑥 => ŷ * w₁ + x
            LeakyReLU(-x) + TANH(x) + Exp(t) => leaky_relu(-x) + tanh(x) + exp(t)
            f(x) = x^2; g(x) = f(x) + 1 => x**2 + 1
            a, b = x + 1, y * 2; a * b => (x + 1) * (y * 2)
            R, C, D = B.shape; reshape(B, (R * C, D)) => reshape(B, (6, 4))
            mean = mean(u); mean((u - mean)^2) => var(u)
            ps = [u, v[:1]]; concat(ps) => concat([u, v[:1]])
            ps = [u, v]; concat(ps) => concat([u, v])
            np.max(W, 1) + W.max(0) + numpy.amin(W, axis=1) => max(W, axis=1) + max(W, axis=0) + min(W, axis=1)
            max(x, y, t) + torch.max(x, y) => 2 * maximum(x, y)
            B.sum(dim=1, keepdim=True).view(2, -1) => reshape(sum(B, axis=1), (2, 4))
            torch.nn.functional.relu(v) * math.pi => relu(v) * pi
            np.linalg.norm(W, axis=0) + torch.norm(u, 2) + np.linalg.norm(W, 'fro') => norm(W, axis=0) + norm(u) + norm(W)
            torch.var(W) + torch.std(W, unbiased=False) + np.var(W) => var(W, ddof=1) + std(W) + var(W)
            W.std() + W.var(axis=0) => std(W) + var(W, axis=0)
            torch.transpose(B, 0, 2) => transpose(B, (2, 1, 0))
            B.transpose(-2, -1) + B.permute(0, 2, 1) + B.mT => 3 * transpose(B, (0, 2, 1))
            torch.flatten(B, 1) => reshape(B, (2, 12))
            torch.clamp(v, min=0) + np.clip(v, None, 1) => relu(v) + minimum(v, 1)
            torch.cat((u, v), dim=0) => concat([u, v])
            F.layer_norm(B, (4,)) => layer_norm(B)
            F.mse_loss(u, v, reduction='sum') => sum((u - v)**2)
            F.cross_entropy(B, zeros((2, 4))) => cross_entropy(B, zeros((2, 4)), axis=1)
            W[np.arange(len(k)), k] => [W[0, 1], W[1, 0]]
            np.array([x, y])[:, np.newaxis] => [[x], [y]]
            [1 2; 3 4] @ u => [[1, 2], [3, 4]] @ u
            """)
    void aSpellingMeansTheSameAsItsCleanForm(String typed, String clean) {
        Computation document = explain(typed, INPUTS);
        Computation expected = explain(clean, INPUTS);

        assertThat(document.quantity(document.output()).value().shapeText())
                .isEqualTo(expected.quantity(expected.output()).value().shapeText());
        assertThat(Documents.output(document)).containsExactly(Documents.output(expected), within(1e-9));
        for (Quantity input : expected.quantities()) {
            if (input.role() == Quantity.Role.INPUT && input.adjoint() != null) {
                assertThat(Documents.gradient(document, input.id()))
                        .as(input.id())
                        .containsExactly(Documents.elements(input.adjoint()), within(1e-9));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\ufeffx\u00a0*\u2009y\u200b",
                "x = 3, y = 4\nx*y",
                "f = x*y\nx = 3\ny = 4",
                "x, y = 3, 4; x*y",
                "f = x*y; x, y = 3, 4",
                "x*y at x=3, y=4",
                "x*y, x=3, y=4",
                "f(x, y) = x y\nfor x = 3 and y = 4.",
                "x*y at (x, y) = (3, 4)",
                "```python\r\nx = Value(3.0, label='x'); y = Value(4.0)\r\nx*y\r\n```",
                ">>> torch.manual_seed(0)\n<torch._C.Generator>\n>>> x = torch.tensor(3.)\n>>> (x *\n...   4)\ntensor(12.)",
                "x=3;y=4\rx *\n  y",
                "x=3;y=4\nf = 0*x\n  + x*y",
                "x=3;y=4\nx \\\r\n * y",
                "import torch\nx = torch.tensor(3., requires_grad=True)\ny = torch.tensor(4.)\nz = x * y\nz.backward()\nprint(f\"{x.grad:%}\")"
            })
    void aPastedProgramGivesItsResult(String program) {
        Computation document = explain(program, program.contains("3") ? "" : "x=3 y=4");

        assertThat(Documents.output(document)).containsExactly(12);
        assertThat(Documents.gradient(document, "x")).containsExactly(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "W=[[1,-2],[0.5,4]]",
                "{\"W\": [[\"1\", \"-2\"], [\"1/2\", \" 4.0\"]]}",
                "W=[1 0.5; -2 4]ᵀ",
                "W=[1 0.5; -2 4]^T",
                "W: [1 -2; .5 4]",
                "W = [10^0, -0.2×10¹; 5 \\times 10^{-1}, 0.04*10**2]",
                "W = [1, −2; 1/2, 4;]",
                "W = [1 -2\r\n ½ 4]",
                "W =\n[[ 1.  -2. ]\n [ 0.5  4. ]]",
                "W = [[1, -2]; [0.5, 4]]",
                "W = ((1, -2), (5e-1, +4))",
                "$W = \\begin{pmatrix}\n  1 & -2 \\\\\n  0.5 & 4 \\\\\n\\end{pmatrix}$",
                "{\"W\": [[1, -2], [0.5, 4]]}",
                "{'W': '[1 -2; 0.5 4]',}",
                "W = array([[ 1. , -2. ],\n       [ 0.5,  4. ]], dtype=float32)  # weights",
                "W = [np.array([1, -2]), [np.float64(0.5), 4]]",
                "W = Parameter containing:\ntensor([[ 1.0000, -2.0000],\n        [ 0.5000,  4.0000]], dtype=torch.float64, requires_grad=True)",
                "W = tensor([[1, -2], [0.5, 4]], device='cuda:0', grad_fn=<AddBackward0>)"
            })
    void aMatrixIsReadAsItWasPrinted(String text) {
        NdArray matrix = new Inputs(Limits.DEFAULT).read(text).get("W").value();

        assertThat(matrix.shapeText()).isEqualTo("(2, 2)");
        assertThat(matrix.elements()).containsExactly(1, -2, 0.5, 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x, y = 3, 4", "x,y=3,4", "(x, y) = (3, 4)", "z = 1\nx, y = (6/2, 4.0)"})
    void aPointGivesEachNameItsValue(String inputs) {
        Computation document = explain("x*y", inputs);

        assertThat(Documents.gradient(document, "x")).containsExactly(4);
        assertThat(Documents.gradient(document, "y")).containsExactly(3);
    }

    @Test
    void aVectorThatNumPyWrappedStaysAVector() {
        String line = "0.12345678 ".repeat(6);

        assertThat(new Inputs(Limits.DEFAULT)
                        .value("x", "[" + line + "\n 0.5 0.25]")
                        .shape())
                .isEqualTo(Shape.of(8));
        assertThat(new Inputs(Limits.DEFAULT)
                        .value("x", "[[" + line + "\n" + line + "]\n [" + line + "\n" + line + "]]")
                        .shape())
                .isEqualTo(Shape.of(2, 12));
        assertThat(Documents.refusal("x", "x=[" + line + "\n" + line + "]").code())
                .isEqualTo(Refusal.AMBIGUOUS);
    }

    @Test
    void randomInputsRepeatAndDifferByName() {
        Map<String, Given> first =
                new Inputs(Limits.DEFAULT).read("a=rand(3, 2), b=rand(3, 2), c=np.zeros((2, 1)) and d=pi/2");

        assertThat(first.get("a").value().elements())
                .containsExactly(new Inputs(Limits.DEFAULT)
                        .read("a=torch.rand(3,2)")
                        .get("a")
                        .value()
                        .elements())
                .isNotEqualTo(first.get("b").value().elements());
        assertThat(first.get("c").value().elements()).containsExactly(0, 0);
        assertThat(first.get("d").value().elements()).containsExactly(Math.PI / 2);
    }

    @Test
    void onesThatAskForAGradientAreAnInput() {
        Computation document = explain("x = torch.ones(2, 2, requires_grad=True)\ny = x + 2\n(y * y * 3).mean()", "");

        assertThat(Documents.gradient(document, "x")).containsExactly(4.5, 4.5, 4.5, 4.5);
    }

    @Test
    void aValueForEOrPiReplacesTheConstant() {
        assertThat(Documents.output(explain("e * pi", "e=2, pi=3"))).containsExactly(6);
    }
}
