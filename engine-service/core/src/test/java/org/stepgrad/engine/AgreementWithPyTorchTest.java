package org.stepgrad.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Note;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Step;
import org.stepgrad.spi.document.Tensor;

class AgreementWithPyTorchTest {
    static Stream<Case> accepted() {
        return Case.all().filter(sample -> !sample.expected().has("refusal"));
    }

    static Stream<Case> refused() {
        return Case.all().filter(sample -> sample.expected().has("refusal"));
    }

    @ParameterizedTest
    @MethodSource("accepted")
    void valuesAndGradientsAreTheExpectedOnes(Case sample) {
        Computation document = Documents.ENGINE.explain(sample.request());
        JsonNode expected = sample.expected();

        assertSame(document.quantity(document.output()).value(), expected.get("value"));
        for (Quantity quantity : document.quantities()) {
            JsonNode gradient = expected.path("gradients").path(quantity.id());
            if (!gradient.isMissingNode() && !gradient.isNull()) {
                assertSame(quantity.adjoint(), gradient);
            } else if (quantity.role() != Quantity.Role.INTERMEDIATE) {
                assertThat(quantity.adjoint())
                        .as("adjoint of %s", quantity.id())
                        .isNull();
            }
        }
        assertListed(
                Documents.steps(document, Step.Forward.class).stream().map(Step.Forward::result),
                expected.get("forward"));
        assertListed(
                Documents.steps(document, Step.Accumulate.class).stream().map(Step.Accumulate::quantity),
                expected.get("accumulated"));
        if (expected.has("noted")) {
            assertThat(document.notes()).extracting(Note::code).contains("non_finite");
        }
    }

    @ParameterizedTest
    @MethodSource("refused")
    void refusalsNameTheirCause(Case sample) {
        Refusal refusal = Documents.refusal(sample.request());

        assertThat(refusal.code())
                .isEqualTo(sample.expected().at("/refusal/code").asText());
        sample.expected()
                .at("/refusal/mentions")
                .forEach(word -> assertThat(refusal.detail()).contains(word.asText()));
    }

    private static void assertListed(Stream<String> ids, JsonNode expected) {
        if (expected != null) {
            assertThat(ids)
                    .containsExactlyElementsOf(
                            expected.valueStream().map(JsonNode::asText).toList());
        }
    }

    private static void assertSame(Tensor tensor, JsonNode expected) {
        List<Integer> shape = new ArrayList<>();
        for (JsonNode level = expected; level.isArray(); level = level.get(0)) {
            shape.add(level.size());
        }
        assertThat(IntStream.range(0, tensor.rank()).map(tensor::length).boxed())
                .containsExactlyElementsOf(shape);
        double[] numbers = flat(expected)
                .mapToDouble(number -> Double.parseDouble(number.asText()))
                .toArray();
        double slack = 1e-8
                * Arrays.stream(numbers).filter(Double::isFinite).map(Math::abs).reduce(1e-2, Math::max);
        for (int i = 0; i < numbers.length; i++) {
            assertThat(tensor.get(i)).isCloseTo(numbers[i], within(slack));
        }
    }

    private static Stream<JsonNode> flat(JsonNode node) {
        return node.isArray() ? node.valueStream().flatMap(AgreementWithPyTorchTest::flat) : Stream.of(node);
    }
}
