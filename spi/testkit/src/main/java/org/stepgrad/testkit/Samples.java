package org.stepgrad.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.spi.training.Training;

/** Documents to test a renderer with. Each is read as a posted document would be. */
public final class Samples {
    /** Markup that {@link #hostileNames()} holds, and that no page or picture may hold unescaped. */
    public static final String MARKUP = "<img src=x onerror=alert(1)>";

    /** A LaTeX command that {@link #hostileNames()} holds. */
    public static final String COMMAND = "\\input{secret}";

    /** A spreadsheet formula that {@link #hostileNames()} holds. */
    public static final String FORMULA = "=HYPERLINK(A1)";

    /** The title of the step of an unknown type in {@link #newerMinorVersion()}. */
    public static final String UNKNOWN_STEP_TITLE = "Curvature";

    /** The function that {@link #unknownOperation()} calls where {@link #tensors()} calls tanh. */
    public static final String UNKNOWN_FUNCTION = "sinc";

    private static final int LARGE_SIDE = 300;

    private Samples() {}

    /** {@code (x*x)*y + (y+2)} at 3 and 4, in which two adjoints are accumulated. */
    public static Computation scalars() {
        return read(tree("scalars"));
    }

    /** {@code softmax(tanh(W @ x + b))[1]}. */
    public static Computation tensors() {
        return read(tree("tensors"));
    }

    /** Two frames of a 2-2-1 network that learns XOR, with raw values and a coarse decision boundary. */
    public static Training training() {
        return (Training) DocumentJson.read(Json.write(tree("training")));
    }

    /** The same as {@link #tensors()}, with no backward pass. */
    public static Computation forwardOnly() {
        return read(tree("forward"));
    }

    /** A loss with a gradient check, an update, an input that has no gradient, and notes. */
    public static Computation homework() {
        return read(tree("homework"));
    }

    /** Values and adjoints that are NaN and infinite, beside the value 1234. */
    public static Computation nonFinite() {
        return read(tree("non-finite"));
    }

    /** {@code X * X} with 300 rows and columns. */
    public static Computation largeTensors() {
        return read(rewrite(
                tree("matrix"),
                (field, value) ->
                        value.path(0).path(0).isNumber() ? filled(value.get(0).get(0)) : value));
    }

    /** {@link #scalars()}, with names and titles that would do harm if they were not escaped. */
    public static Computation hostileNames() {
        Map<String, String> names =
                Map.of("x", MARKUP, "y", FORMULA, "n1", "\"'; ]]> --> </script> $$ & % #", "n2", COMMAND, "out", "end");
        return read(rewrite(
                tree("scalars"),
                (field, value) -> !value.isTextual()
                        ? value
                        : text(
                                field.equals("title")
                                        ? value.asText() + " " + MARKUP + COMMAND
                                        : names.getOrDefault(value.asText(), value.asText()))));
    }

    /** {@link #tensors()}, with other ids for its operators. The ids mean nothing, so it prints the same. */
    public static Computation renamedOperators() {
        ObjectNode document = rewrite(
                tree("tensors"),
                (field, value) ->
                        field.equals("apply") ? text("op" + value.asText().hashCode()) : value);
        document.path("operators")
                .forEach(operator -> ((ObjectNode) operator)
                        .put("id", "op" + operator.path("id").asText().hashCode()));
        return read(document);
    }

    /** {@link #tensors()}, with an operation that the engine does not have in the place of tanh. */
    public static Computation unknownOperation() {
        return read(rewrite(
                tree("tensors"),
                (field, value) -> value.isTextual()
                        ? text(value.asText()
                                .replace("\\tanh", "\\operatorname{tanh}")
                                .replace("tanh", UNKNOWN_FUNCTION))
                        : value));
    }

    /** {@link #scalars()} as a later release might write it, with more fields and one more type of step. */
    public static Computation newerMinorVersion() {
        ObjectNode document = tree("scalars").put("schemaVersion", "1.99").put("author", "unknown");
        document.path("steps")
                .forEach(step -> ((ObjectNode) step).putObject("cost").put("flops", 1));
        document.withArray("steps")
                .addObject()
                .put("title", UNKNOWN_STEP_TITLE)
                .put("quantity", 7)
                .put("type", "hessian");
        return read(document);
    }

    /** Every sample, by name. */
    public static Map<String, Document> all() {
        Map<String, Document> all = new LinkedHashMap<>();
        all.put("scalars", scalars());
        all.put("tensors", tensors());
        all.put("forwardOnly", forwardOnly());
        all.put("homework", homework());
        all.put("nonFinite", nonFinite());
        all.put("largeTensors", largeTensors());
        all.put("hostileNames", hostileNames());
        all.put("unknownOperation", unknownOperation());
        all.put("newerMinorVersion", newerMinorVersion());
        all.put("training", training());
        return all;
    }

    private static ObjectNode tree(String name) {
        try (InputStream in = Samples.class.getResourceAsStream(name + ".json")) {
            return Json.read(Objects.requireNonNull(in).readAllBytes(), ObjectNode.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Computation read(ObjectNode tree) {
        return (Computation) DocumentJson.read(Json.write(tree));
    }

    /** Replaces each value by what the change makes of it and the name of the field that it is under. */
    private static ObjectNode rewrite(ObjectNode document, BiFunction<String, JsonNode, JsonNode> change) {
        return (ObjectNode) rewrite("", document, change);
    }

    private static JsonNode rewrite(String field, JsonNode node, BiFunction<String, JsonNode, JsonNode> change) {
        JsonNode changed = change.apply(field, node);
        if (!changed.equals(node)) {
            return changed;
        }
        if (node instanceof ObjectNode object) {
            object.properties().forEach(entry -> entry.setValue(rewrite(entry.getKey(), entry.getValue(), change)));
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(i -> array.set(i, rewrite(field, array.get(i), change)));
        }
        return node;
    }

    private static JsonNode text(String text) {
        return TextNode.valueOf(text);
    }

    private static JsonNode filled(JsonNode element) {
        ArrayNode row = JsonNodeFactory.instance.arrayNode().addAll(Collections.nCopies(LARGE_SIDE, element));
        return JsonNodeFactory.instance.arrayNode().addAll(Collections.nCopies(LARGE_SIDE, row));
    }
}
