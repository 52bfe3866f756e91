package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.stepgrad.engine.explain.Explanation;
import org.stepgrad.engine.operation.Catalog;
import org.stepgrad.engine.operation.Definition;
import org.stepgrad.engine.tensor.RealFunctions;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Step;

class EveryOperationTest {
    private static final Set<String> WITHOUT_GRADIENT = Set.of(
            "detach",
            "one_hot",
            "zeros",
            "ones",
            "len",
            "less",
            "less_equal",
            "greater",
            "greater_equal",
            "equal",
            "not_equal");

    static Stream<String> names() {
        return Catalog.definitions().stream().map(Definition::name);
    }

    static Stream<String> variants() throws IOException {
        try (InputStream lines = EveryOperationTest.class.getResourceAsStream("/variants.txt")) {
            return new String(lines.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"));
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void itsExampleEndsInItAndAgreesWithFiniteDifferences(String name) {
        Definition definition = Catalog.get(name);
        Explanation example =
                Documents.ENGINE.prepare(new ExplainRequest(definition.example(), definition.exampleInputs()));

        assertThat(example.graph().output().definition()).isSameAs(definition);
        assertThat(example.plan().stages().isEmpty()).isEqualTo(WITHOUT_GRADIENT.contains(name));
        assertThat(FiniteDifferences.gap(
                        definition.example(), definition.exampleInputs(), new Random(1), gradient -> gradient))
                .isLessThan(1e-7);
    }

    @ParameterizedTest
    @MethodSource("variants")
    void everyLayoutOfShapesAgreesWithFiniteDifferences(String line) {
        String[] parts = line.split(" \\| ", -1);

        assertThat(Documents.steps(Documents.explain(parts[0], parts[1]), Step.Backward.class))
                .isNotEmpty();
        assertThat(FiniteDifferences.gap(parts[0], parts[1], new Random(2), gradient -> gradient))
                .isLessThan(1e-6);
    }

    @Test
    void theCheckNoticesAGradientThatIsOnePercentOff() {
        assertThat(FiniteDifferences.gap("softmax(x)", "x=[1, 2, 0.5]", new Random(1), gradient -> gradient * 1.01))
                .isGreaterThan(1e-4);
    }

    @Test
    void operatorsWithOneIdHaveOneSpelling() throws IOException {
        Map<String, Operator> byId = new HashMap<>();
        Stream<ExplainRequest> requests = Stream.concat(
                variants().map(line -> line.split(" \\| ", -1)).map(parts -> new ExplainRequest(parts[0], parts[1])),
                Case.in("tensor-full").map(Case::request));
        requests.map(Documents.ENGINE::explain)
                .flatMap(document -> document.steps().stream())
                .flatMap(step -> step instanceof Step.Forward forward
                        ? Stream.of(forward.formula())
                        : step instanceof Step.Backward backward
                                ? Stream.concat(
                                        Stream.of(backward.rule()),
                                        backward.parts().stream().map(Step.NamedPart::formula))
                                : Stream.of())
                .flatMap(EveryOperationTest::operators)
                .forEach(operator ->
                        assertThat(operator).isEqualTo(byId.computeIfAbsent(operator.id(), id -> operator)));
    }

    private static Stream<Operator> operators(Formula formula) {
        return formula instanceof Formula.Application application
                ? Stream.concat(
                        Stream.of(application.operator()),
                        application.arguments().stream().flatMap(EveryOperationTest::operators))
                : Stream.of();
    }

    @Test
    void ourTanhAgreesWithTheJdks() {
        new Random(3)
                .doubles(20_000, -12, 3)
                .map(Math::exp)
                .forEach(x -> assertThat(RealFunctions.tanh(-x))
                        .isCloseTo(StrictMath.tanh(-x), within(4 * Math.ulp(StrictMath.tanh(x)))));
    }
}
