package org.stepgrad.engine.exercise;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Does a random scalar program on paper, with no help from the engine, and errs where it is told to. */
final class Learner {
    private static final List<Form> FORMS = List.of(
            new Form("%s + %s", 2, (a, b) -> a + b, (a, b, y) -> new double[] {1, 1}),
            new Form("%s - %s", 2, (a, b) -> a - b, (a, b, y) -> new double[] {1, -1}),
            new Form("%s * %s", 2, (a, b) -> a * b, (a, b, y) -> new double[] {b, a}),
            new Form("%s * %s", 2, (a, b) -> a * b, (a, b, y) -> new double[] {b, a}),
            new Form("%s**2", 1, (a, b) -> a * a, (a, b, y) -> new double[] {2 * a}),
            new Form("sin(%s)", 1, (a, b) -> Math.sin(a), (a, b, y) -> new double[] {Math.cos(a)}),
            new Form("tanh(%s)", 1, (a, b) -> Math.tanh(a), (a, b, y) -> new double[] {1 - y * y}));

    private interface Slopes {
        double[] at(double a, double b, double result);
    }

    private record Form(String text, int arity, DoubleBinaryOperator value, Slopes slopes) {}

    private record Line(String name, Form form, List<String> operands) {}

    /** Changes a number on its way onto the paper, given the ones before it. */
    interface Pen {
        Pen STEADY = (id, value, sofar) -> value;

        double write(String id, double value, Map<String, Double> sofar);
    }

    final Map<String, Double> inputs = new LinkedHashMap<>();
    private final List<Line> lines = new ArrayList<>();

    /** Each line uses the one before it, so that none is dropped, and often an earlier one too. */
    Learner(Random random) {
        Stream.of("x", "y")
                .forEach(name ->
                        inputs.put(name, (random.nextBoolean() ? 1 : -1) * (0.3 + random.nextInt(150) / 100.0)));
        List<String> names = new ArrayList<>(inputs.keySet());
        for (int i = 0, count = 3 + random.nextInt(5); i < count; i++) {
            Form form = FORMS.get(random.nextInt(i == 0 ? 4 : FORMS.size()));
            List<String> operands = new ArrayList<>(
                    List.of(names.get(names.size() - 1), names.get(i == 0 ? 0 : random.nextInt(names.size())))
                            .subList(0, form.arity()));
            Collections.shuffle(operands, random);
            lines.add(new Line("t" + i, form, operands));
            names.add("t" + i);
        }
    }

    Exercise exercise(String... ask) {
        String program = lines.stream()
                .map(line -> line.name() + " = "
                        + line.form().text().formatted(line.operands().toArray()))
                .collect(Collectors.joining("\n"));
        return Marking.asking(program, inputs, ask);
    }

    /** The ids of the contributions that make up an adjoint, in the order that they arrive. */
    List<String> contributionsTo(String name) {
        List<String> ids = new ArrayList<>();
        for (int i = lines.size() - 1; i >= 0; i--) {
            for (int occurrence = 0; occurrence < lines.get(i).operands().size(); occurrence++) {
                if (lines.get(i).operands().get(occurrence).equals(name)) {
                    ids.add("contribution:t" + i + ":" + occurrence);
                }
            }
        }
        return ids;
    }

    /** Every number of both passes and the update, by question id. */
    Map<String, Double> work(Pen pen) {
        Map<String, Double> paper = new LinkedHashMap<>();
        inputs.forEach((name, value) -> paper.put("value:" + name, value));
        BiConsumer<String, Double> write = (id, value) -> paper.put(id, pen.write(id, value, paper));
        BiFunction<Line, Integer, Double> operand = (line, at) -> paper.get(
                "value:" + line.operands().get(Math.min(at, line.form().arity() - 1)));
        Function<String, Double> adjoint = name -> {
            write.accept(
                    "adjoint:" + name,
                    contributionsTo(name).stream().mapToDouble(paper::get).sum());
            return paper.get("adjoint:" + name);
        };
        for (Line line : lines) {
            write.accept(
                    "value:" + line.name(),
                    line.form().value().applyAsDouble(operand.apply(line, 0), operand.apply(line, 1)));
        }
        for (int i = lines.size() - 1; i >= 0; i--) {
            Line line = lines.get(i);
            double incoming = i == lines.size() - 1 ? 1 : adjoint.apply(line.name());
            double[] slopes = line.form()
                    .slopes()
                    .at(operand.apply(line, 0), operand.apply(line, 1), paper.get("value:" + line.name()));
            for (int occurrence = 0; occurrence < slopes.length; occurrence++) {
                String edge = line.name() + ":" + occurrence;
                write.accept("local:" + edge, slopes[occurrence]);
                write.accept("contribution:" + edge, incoming * paper.get("local:" + edge));
            }
        }
        for (String name : inputs.keySet()) {
            write.accept("update:" + name, inputs.get(name) - 0.1 * adjoint.apply(name));
        }
        inputs.keySet().forEach(name -> paper.remove("value:" + name));
        return paper;
    }

    /** What is handed in when only some kinds of question are asked. */
    static Map<String, Double> only(Map<String, Double> paper, String... ask) {
        Map<String, Double> answers = new LinkedHashMap<>(paper);
        answers.keySet().removeIf(id -> Stream.of(ask).noneMatch(wish -> id.equals(wish) || id.startsWith(wish + ":")));
        return answers;
    }
}
