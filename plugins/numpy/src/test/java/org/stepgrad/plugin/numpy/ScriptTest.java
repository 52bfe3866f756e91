package org.stepgrad.plugin.numpy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stepgrad.fixtures.Fixtures;
import org.stepgrad.fixtures.Renderings;
import org.stepgrad.plugin.numpy.Interpreter.Outcome;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Tensor;
import org.stepgrad.testkit.Samples;

/** Needs Python 3 with NumPy. */
class ScriptTest {
    private static String script(Computation document) {
        return Renderings.text(new NumpyRenderer(), document);
    }

    private static List<Outcome> run(List<Computation> documents) throws Exception {
        return Interpreter.run(documents.stream()
                .map(document -> Map.of("script", script(document)))
                .toList());
    }

    private static void assertClose(String what, List<String> got, List<Double> expected) {
        assertThat(got).as(what).hasSize(1 + expected.size());
        for (int i = 0; i < expected.size(); i++) {
            double value =
                    Double.parseDouble(got.get(1 + i).replace("nan", "NaN").replace("inf", "Infinity"));
            if (Double.isFinite(expected.get(i))) {
                assertThat(value).as(what).isCloseTo(expected.get(i), within(1e-9 * Math.max(1, Math.abs(value))));
            } else {
                assertThat(Double.valueOf(value)).as(what).isEqualTo(expected.get(i));
            }
        }
    }

    private static void assertClose(String what, List<String> got, Tensor expected) {
        assertThat(got).as(what).startsWith(expected.shapeText());
        assertClose(
                what,
                got,
                IntStream.range(0, expected.size()).mapToObj(expected::get).toList());
    }

    private static void assertScriptsRepeat(List<Computation> documents) throws Exception {
        List<Outcome> outcomes = run(documents);
        for (int i = 0; i < documents.size(); i++) {
            Computation document = documents.get(i);
            Outcome outcome = outcomes.get(i);
            String what = script(document) + outcome.printed();
            assertThat(outcome.status()).as("%s", what).isZero();
            assertClose(
                    what, outcome.output(), document.quantity(document.output()).value());
            assertThat(outcome.gradients().keySet())
                    .containsExactlyInAnyOrderElementsOf(Script.gradients(document).stream()
                            .map(Quantity::id)
                            .toList());
            outcome.gradients()
                    .forEach((input, gradient) ->
                            assertClose(what, gradient, document.quantity(input).adjoint()));
        }
    }

    private static List<Double> flat(JsonNode value) {
        return value.isArray()
                ? value.valueStream().flatMap(item -> flat(item).stream()).toList()
                : List.of(value.asDouble());
    }

    @Test
    void everyOperationsPrintedRulesGiveTheEnginesNumbersAndPassTheirOwnCheck() throws Exception {
        assertScriptsRepeat(Stream.of(Mode.values())
                .flatMap(mode -> Fixtures.all(mode).values().stream())
                .toList());
    }

    @Test
    void aScriptMadeAtOtherValuesGivesPyTorchsGradients() throws Exception {
        List<JsonNode> cases = Fixtures.cases();
        Map<String, Computation> documents = Fixtures.classroom(Mode.FORWARD_BACKWARD);
        List<Map<String, Object>> jobs = new ArrayList<>();
        for (JsonNode example : cases) {
            Computation document = documents.get(example.path("name").asText());
            jobs.add(Map.of("script", script(moved(document)), "inputs", example.at("/request/inputs")));
        }
        List<Outcome> outcomes = Interpreter.run(jobs);
        for (int i = 0; i < cases.size(); i++) {
            JsonNode example = cases.get(i);
            Outcome outcome = outcomes.get(i);
            assertClose(example.path("name").asText(), outcome.output(), flat(example.path("value")));
            example.path("gradients")
                    .forEachEntry((input, gradient) -> assertClose(
                            example.path("name").asText(), outcome.gradients().get(input), flat(gradient)));
        }
    }

    /** The document with every value but the constants' set to 0.5, so that a script cannot copy its results. */
    private static Computation moved(Computation document) {
        List<Quantity> quantities = document.quantities().stream()
                .map(quantity -> quantity.role() == Quantity.Role.CONSTANT
                        ? quantity
                        : new Quantity(
                                quantity.id(),
                                quantity.role(),
                                halves(quantity.value()),
                                quantity.adjoint() == null || quantity.id().equals(document.output())
                                        ? quantity.adjoint()
                                        : halves(quantity.value())))
                .toList();
        return new Computation(
                document.schemaVersion(),
                document.mode(),
                document.output(),
                quantities,
                document.steps(),
                document.notes());
    }

    private static Tensor halves(Tensor like) {
        return Tensor.of(
                IntStream.range(0, like.rank()).map(like::length).toArray(),
                IntStream.range(0, like.size()).mapToDouble(i -> 0.5).toArray());
    }

    @Test
    void awkwardNamesAndProgramsStillRun() throws Exception {
        assertScriptsRepeat(List.of(
                Fixtures.homework(
                        "lambda * np + math * inputs + float * x_bar * x + θ * ŷ + lambda_ * вес",
                        "lambda=1, np=2, math=3, inputs=4, float=5, x_bar=6, x=7, θ=8, ŷ=9, lambda_=10, вес=11"),
                Fixtures.explain("gate = relu(x)\nscatter = gate[0]\nscatter * pi * e", "x=[1, -1]"),
                Fixtures.explain("x" + " + x".repeat(3_500), "x=1"),
                Fixtures.explain("x + 1/0", "x=1"),
                Fixtures.explain("x / 0 + (-8) ** 0.5", "x=1"),
                Fixtures.explain("sum([1, 2] * x)", "x=[3, 4]"),
                Fixtures.explain("x * detach(x * x) + x * (x > 0)", "x=3"),
                Fixtures.explain("relu(x) + abs(x)", "x=0"),
                Fixtures.explain("2", ""),
                Samples.hostileNames(),
                Samples.newerMinorVersion()));
    }

    @Test
    void theCheckCatchesAWrongRuleAndTellsItFromAKink() throws Exception {
        Computation wrong = Fixtures.edited(Fixtures.explain("sin(x)", "x=1"), "np.cos(", "np.cosh(");
        List<Outcome> outcomes =
                run(List.of(wrong, Fixtures.explain("abs(x)", "x=0"), Fixtures.homework("x * x", "x=5")));

        assertThat(outcomes).extracting(Outcome::status).containsExactly(1, 0, 0);
        assertThat(outcomes.get(0).printed()).contains("1 WRONG");
        assertThat(outcomes.get(1).printed()).contains("1 not differentiable here");
        assertThat(outcomes.get(2).printed()).contains("1 of 1 elements agree", "output after one update = 16.0");
    }
}
