package org.stepgrad.engine.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.Limits;
import org.stepgrad.engine.compile.Item.Value;
import org.stepgrad.engine.graph.Graph;
import org.stepgrad.engine.graph.GraphBuilder;
import org.stepgrad.engine.graph.Node;
import org.stepgrad.engine.language.Expression;
import org.stepgrad.engine.language.Names;
import org.stepgrad.engine.language.Parser;
import org.stepgrad.engine.language.Source;
import org.stepgrad.engine.language.Statement;
import org.stepgrad.engine.language.Transcript;
import org.stepgrad.engine.language.Vocabulary;
import org.stepgrad.engine.tensor.Given;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Note;

/** Turns a program and its inputs into a graph. Nothing is computed, beyond the few numbers that decide shapes. */
public final class Compiler {
    // More notes than this on dropped statements would bury the trace.
    private static final int MOST_NOTES = 10;

    private final Source source;
    private final GraphBuilder graph;
    private final Scope scope;
    private final Calls calls;
    private final Lowering lowering;
    private final List<Node> inputs = new ArrayList<>();

    private Compiler(Source source, Limits limits, List<Statement> statements, boolean usesTorch) {
        this.source = source;
        this.graph = new GraphBuilder(limits);
        this.scope = new Scope(source, statements);
        this.calls = new Calls(source, graph, limits);
        this.lowering = new Lowering(source, scope, calls, usesTorch);
    }

    public static Graph compile(String expression, Map<String, Given> inputs, Limits limits) {
        if (expression.length() > limits.expressionLength()) {
            throw new Refusal(
                    Refusal.LIMIT_EXCEEDED,
                    "An expression may have at most " + limits.expressionLength() + " characters.");
        }
        Source source = new Source("expression", Transcript.typedIn(expression));
        Vocabulary vocabulary = new Vocabulary(inputs.keySet(), Builtins::isFunction);
        SortedStatements statements = new SortedStatements(Parser.parse(source, vocabulary, limits));
        return new Compiler(source, limits, statements.needed(), vocabulary.usesTorch()).compile(statements, inputs);
    }

    private Graph compile(SortedStatements statements, Map<String, Given> given) {
        given.forEach((name, value) -> scope.put(Names.key(name), input(name, value)));
        for (Statement literal : statements.literals()) {
            Expression.Name name = literal.targets().get(0);
            if (scope.has(name.key())) {
                throw source.refusal(
                        Refusal.INVALID_INPUT,
                        name,
                        name.text() + " is given a value both here and in the inputs. Keep one of them.");
            }
        }
        statements.declarations().forEach(this::run);
        scope.refuseUseBeforeAssignment(statements.all());
        Item last = null;
        for (Statement statement : statements.needed()) {
            last = run(statement);
        }
        Value output = calls.tensor(Objects.requireNonNull(last));
        Node result = output.node().isComputed() ? output.node() : copy(output);
        List<Node> unused = new ArrayList<>(inputs);
        unused.removeIf(scope::wasRead);
        List<Note> notes = new ArrayList<>(0);
        for (int i = 0; i < Math.min(statements.dropped().size(), MOST_NOTES); i++) {
            notes.add(leftOut(statements.dropped().get(i)));
        }
        return graph.finish(result, unused, notes);
    }

    private Note leftOut(Statement statement) {
        return new Note(
                "unused_statement",
                "The statement " + source.quotedOnOneLine(statement) + " on line "
                        + source.span(statement).line() + " was left out, because the output does not depend on it.",
                null);
    }

    private Item input(String name, Given value) {
        Node input = graph.input(name, value);
        inputs.add(input);
        return new Value(input, 0, 0);
    }

    private Item run(Statement statement) {
        List<Expression.Name> targets = statement.targets();
        if (statement.literal()) {
            Item input = input(targets.get(0).text(), ((Expression.Constant) statement.value()).value())
                    .at(statement);
            scope.put(targets.get(0).key(), input);
            return input;
        }
        Item item = lowering.item(statement.value());
        if (targets.size() <= 1) {
            return targets.isEmpty() ? item : assign(targets.get(0), item, statement.value());
        }
        if (!(item instanceof Item.Several several) || several.items().size() != targets.size()) {
            throw source.refusal(
                    Refusal.SYNTAX_ERROR,
                    statement,
                    "These " + targets.size() + " names need as many values, separated by commas.");
        }
        for (int i = 0; i < targets.size(); i++) {
            Expression written = statement.value() instanceof Expression.Sequence sequence
                    ? sequence.items().get(i)
                    : null;
            if (written instanceof Expression.Constant constant) {
                item = run(new Statement(
                        List.of(targets.get(i)), constant, true, List.of(), constant.start(), constant.end()));
            } else {
                item = assign(targets.get(i), several.items().get(i), written);
            }
        }
        return item;
    }

    private Item assign(Expression.Name target, Item item, @Nullable Expression written) {
        Item assigned = item;
        if (item instanceof Value
                || (item instanceof Item.Several several && several.square() && calls.isRegular(several))) {
            Value value = calls.tensor(item);
            Node computed = !value.node().isComputed() || isName(written) ? copy(value) : value.node();
            try {
                assigned = new Value(graph.name(computed, target.text(), source.span(item)), item);
            } catch (Refusal refusal) {
                throw source.located(refusal, target);
            }
        }
        scope.put(target.key(), assigned);
        return assigned;
    }

    private static boolean isName(@Nullable Expression expression) {
        return expression instanceof Expression.Group group
                ? isName(group.inner())
                : expression instanceof Expression.Name;
    }

    private Node copy(Value value) {
        return calls.apply("identity", value, value).node();
    }
}
