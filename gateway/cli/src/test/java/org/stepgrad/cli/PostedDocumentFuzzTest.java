package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.render.RenderLimits;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Renderers;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Document;
import org.stepgrad.testkit.Samples;

/** Mutates documents at random. For a longer run: {@code -Dfuzz.rounds=1000000 -Dfuzz.seed=N}. */
class PostedDocumentFuzzTest {
    private static final Renderers RENDERERS = new Renderers(null, RenderLimits.DEFAULT);
    private static final List<JsonNode> ODD_VALUES = Stream.of(
                    "null",
                    "true",
                    "0",
                    "-1",
                    "1",
                    "7",
                    "2147483647",
                    "1e308",
                    "[]",
                    "[1]",
                    "[[1],[2]]",
                    "[[[1,2,3]]]",
                    "{}",
                    "{\"number\":\"NaN\"}",
                    "\"\"",
                    "\" \"",
                    "\"NaN\"",
                    "\"-\"",
                    "\"$0$0\"",
                    "\"$*\"",
                    "\"$9\"",
                    "\"$axis\"",
                    "\"\\ud800\"",
                    "\"\\u0304\"",
                    "\"\\uffff\"",
                    "\"_\"",
                    "\"1e\"",
                    "\"[\"",
                    "\"constant\"",
                    "\"input\"",
                    "\"forward\"",
                    "\"given\"",
                    "\"ones\"",
                    "\"unit\"",
                    "\"hessian\"")
            .map(json -> Json.read(("[" + json + "]").getBytes(UTF_8), JsonNode.class)
                    .get(0))
            .toList();

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));

    @Test
    void aMutatedDocumentIsPrintedOrRefused() {
        List<JsonNode> seeds = Stream.of(
                        Samples.scalars(),
                        Samples.tensors(),
                        Samples.forwardOnly(),
                        Samples.homework(),
                        Samples.nonFinite(),
                        Samples.training())
                .map(document -> Json.read(DocumentJson.write(document), JsonNode.class))
                .toList();
        int rounds = Integer.getInteger("fuzz.rounds", 1500);
        int printed = 0;
        Map<String, String> failures = new TreeMap<>();
        for (int round = 0; round < rounds; round++) {
            byte[] json = mutated(pick(seeds).deepCopy());
            try {
                Document document = DocumentJson.read(json);
                RendererInfo renderer = pick(RENDERERS.list().stream()
                        .filter(info -> info.kinds().contains(document.kind()))
                        .toList());
                RENDERERS.render(renderer.id(), document, optionsFor(renderer));
                printed++;
            } catch (Refusal refusal) {
                assertThat(refusal.detail()).doesNotContain("com.fasterxml", "org.stepgrad");
            } catch (RuntimeException | StackOverflowError failure) {
                failures.putIfAbsent(
                        failure.getClass() + " at "
                                + Arrays.stream(failure.getStackTrace())
                                        .filter(frame -> frame.getClassName().startsWith("org.stepgrad"))
                                        .limit(3)
                                        .toList(),
                        "round " + round + ": " + failure.getMessage());
            }
        }

        assertThat(failures).isEmpty();
        assertThat(printed).as("documents that reached a renderer").isGreaterThan(rounds / 20);
    }

    private Map<String, String> optionsFor(RendererInfo renderer) {
        Map<String, String> options = new HashMap<>();
        for (RendererInfo.OptionInfo option : renderer.options()) {
            if (!option.choices().isEmpty()) {
                options.put(option.name(), pick(option.choices()));
            } else if (option.minimum() == null && random.nextInt(4) == 0) {
                options.put(option.name(), pick(List.of("x", "W", "out", "n1")));
            }
        }
        return options;
    }

    private byte[] mutated(JsonNode document) {
        do {
            List<JsonNode> nodes = new ArrayList<>();
            collect(document, nodes);
            JsonNode replacement = (random.nextBoolean() ? pick(ODD_VALUES) : pick(nodes)).deepCopy();
            JsonNode parent =
                    pick(nodes.stream().filter(node -> !node.isEmpty()).toList());
            int position = random.nextInt(parent.size());
            if (parent instanceof ArrayNode array) {
                mutate(array, position, replacement);
            } else {
                mutate(
                        (ObjectNode) parent,
                        List.copyOf(parent.properties()).get(position).getKey(),
                        replacement,
                        document);
            }
        } while (!document.isEmpty() && random.nextInt(3) == 0);
        byte[] json = Json.write(document);
        if (random.nextInt(10) == 0) {
            json[random.nextInt(json.length)] = (byte) random.nextInt();
        } else if (random.nextInt(5) == 0) {
            // A name that changes everywhere passes validation, and so reaches the renderers.
            return new String(json, UTF_8)
                    .replace(
                            pick(List.of("\"x\"", "\"out\"", "\"n1\"", "\"2\"")),
                            new String(Json.write(pick(ODD_VALUES)), UTF_8))
                    .getBytes(UTF_8);
        }
        return json;
    }

    private void mutate(ArrayNode array, int position, JsonNode replacement) {
        switch (random.nextInt(4)) {
            case 0 -> array.remove(position);
            case 1 ->
                array.insert(position, array.get(random.nextInt(array.size())).deepCopy());
            case 2 -> array.insert(position, array.remove(random.nextInt(array.size())));
            default -> array.set(position, replacement);
        }
    }

    private void mutate(ObjectNode object, String field, JsonNode replacement, JsonNode document) {
        switch (random.nextInt(4)) {
            case 0 -> object.remove(field);
            case 1 -> object.set(field, pick(document.findValues(field)).deepCopy());
            default -> object.set(field, replacement);
        }
    }

    private static void collect(JsonNode node, List<JsonNode> nodes) {
        nodes.add(node);
        node.forEach(child -> collect(child, nodes));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
