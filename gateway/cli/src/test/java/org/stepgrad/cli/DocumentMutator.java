package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.stepgrad.json.Json;

/** Changes a document at random. Most changes keep it consistent, since only such a document reaches a renderer. */
final class DocumentMutator {
    private static final List<JsonNode> TEXTS = values("""
            "", " ", "-", "_", "1e", "[", "]", "[1", "NaN", "-0", "pi", "x_bar", "lambda", "a b", "'", "\\"", "\\\\", "{", "%", "#",
            "$0$0", "$*", "$9", "$axis", "$0", "$1$0", "($*)", "\\\\begin", "\\\\text{", "a\\nb", "\\ud800", "\\udc00a", "\\u0304",
            "\\u0304\\u0304x", "\\uffff", "\\u202e", "ж", "未", "😀", "ﷺ", "constant", "input", "intermediate", "forward", "given",
            "ones", "unit", "hessian", "parameter" """);
    private static final List<JsonNode> NUMBERS = values("""
            0, -0.0, -1, 1, 7, 0.5, 2147483647, -2147483648, 999999.99, 1e15, 1.7976931348623157e308, 5e-324, "NaN", "-Infinity" """);
    private static final List<JsonNode> STRUCTURES = values("""
            null, true, [], {}, [1], [[1], [2]], [[[1, 2, 3]]], [[[[[[[[[1]]]]]]]]], {"number": "NaN"}, {"part": "m"}""");
    private static final Set<String> TENSORS = Set.of("value", "adjoint", "contribution", "localValue", "estimate");

    /** Where a value stands: under a field, or at a position of an array. */
    private record Place(JsonNode parent, String field, int position) {
        JsonNode get() {
            return parent.isArray() ? parent.get(position) : parent.get(field);
        }

        void set(JsonNode value) {
            if (parent instanceof ArrayNode array) {
                array.set(position, value.deepCopy());
            } else {
                ((ObjectNode) parent).set(field, value.deepCopy());
            }
        }

        boolean holdsTensor() {
            return parent.isObject() && TENSORS.contains(field) && (get().isArray() || get().isNumber());
        }

        boolean holdsFormula() {
            JsonNode node = get();
            return node.has("apply") || (node.isObject() && node.size() == 1);
        }
    }

    private final Random random;
    private final List<Place> places = new ArrayList<>();

    DocumentMutator(Random random) {
        this.random = random;
    }

    private static List<JsonNode> values(String json) {
        return Json.read(("[" + json + "]").getBytes(UTF_8), JsonNode.class)
                .valueStream()
                .toList();
    }

    byte[] mutated(JsonNode original) {
        JsonNode document = original.deepCopy();
        do {
            places.clear();
            collect(document, "");
            switch (random.nextInt(11)) {
                case 0, 1 -> rename();
                case 2 -> reshape();
                case 3 -> any(place -> place.get().isTextual()).set(text());
                case 4 -> any(place -> place.get().isNumber()).set(pick(NUMBERS));
                case 5 -> any(Place::holdsFormula).set(any(Place::holdsFormula).get());
                case 6 -> any(Place::holdsTensor).set(tensor());
                case 7 -> borrow(any(place -> true));
                case 8 -> rearrange(any(place -> true));
                case 9 -> reorderFields(any(place -> place.get().isObject()).parent());
                default -> any(place -> true).set(pick(pick(List.of(TEXTS, NUMBERS, STRUCTURES))));
            }
        } while (random.nextBoolean());
        byte[] json = Json.write(document);
        if (random.nextInt(20) == 0) {
            json[random.nextInt(json.length)] = (byte) random.nextInt();
        }
        return json;
    }

    private void collect(JsonNode node, String field) {
        for (int position = 0; node.isArray() && position < node.size(); position++) {
            places.add(new Place(node, field, position));
            collect(node.get(position), field);
        }
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            places.add(new Place(node, entry.getKey(), 0));
            collect(entry.getValue(), entry.getKey());
        }
    }

    /** Gives a name another spelling wherever it stands. */
    private void rename() {
        JsonNode old = any(place -> place.field().matches("id|name|objective")).get();
        JsonNode name = text();
        where(place -> place.get().equals(old)).forEach(place -> place.set(name));
    }

    /** Gives every tensor one shape. */
    private void reshape() {
        JsonNode tensor = tensor();
        where(Place::holdsTensor).forEach(place -> place.set(tensor));
    }

    /** Takes the value of another field of the same name. */
    private void borrow(Place place) {
        place.set(any(other -> other.field().equals(place.field())).get());
    }

    private void rearrange(Place place) {
        if (!(place.parent() instanceof ArrayNode array)) {
            ((ObjectNode) place.parent()).remove(place.field());
            return;
        }
        JsonNode element = random.nextBoolean()
                ? array.remove(place.position())
                : place.get().deepCopy();
        if (random.nextInt(3) > 0) {
            array.insert(random.nextInt(array.size() + 1), element);
        }
    }

    private void reorderFields(JsonNode node) {
        if (node instanceof ObjectNode object) {
            List<String> fields = new ArrayList<>(
                    object.propertyStream().map(Map.Entry::getKey).toList());
            Collections.shuffle(fields, random);
            fields.forEach(field -> object.set(field, object.remove(field)));
        }
        node.forEach(this::reorderFields);
    }

    private JsonNode text() {
        String text = pick(TEXTS).asText();
        return TextNode.valueOf(
                switch (random.nextInt(6)) {
                    case 0 -> text + pick(TEXTS).asText();
                    case 1 -> text.repeat(random.nextInt(400));
                    case 2 -> any(place -> place.get().isTextual()).get().asText() + text;
                    default -> text;
                });
    }

    private JsonNode tensor() {
        JsonNode tensor = pick(NUMBERS);
        for (int size = 1; size < 40 && random.nextInt(4) > 0; size *= tensor.size()) {
            tensor = JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(Collections.nCopies(pick(List.of(1, 1, 2, 3, 9, 33)), tensor));
        }
        return tensor;
    }

    private List<Place> where(Predicate<Place> wanted) {
        return places.stream().filter(wanted).toList();
    }

    private Place any(Predicate<Place> wanted) {
        List<Place> fitting = where(wanted);
        return pick(fitting.isEmpty() ? places : fitting);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
