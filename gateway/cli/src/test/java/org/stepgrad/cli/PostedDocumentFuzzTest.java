package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.Limits;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.render.RenderLimits;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Renderers;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Document;
import org.stepgrad.testkit.Samples;

/** For a longer run: {@code -Dfuzz.rounds=100000 -Dfuzz.seed=N}. */
class PostedDocumentFuzzTest {
    private static final Renderers RENDERERS = new Renderers(null, RenderLimits.DEFAULT);

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));
    private final DocumentMutator mutator = new DocumentMutator(random);
    private final Map<String, String> failures = new TreeMap<>();

    @Test
    void aMutatedDocumentIsPrintedOrRefusedByEveryRenderer() {
        List<List<JsonNode>> seeds = List.of(
                trees(Stream.of(
                        Samples.scalars(),
                        Samples.forwardOnly(),
                        Samples.homework(),
                        Samples.nonFinite(),
                        Samples.training())),
                trees(everyOperation()));
        int rounds = Integer.getInteger("fuzz.rounds", 200);
        int read = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] json = mutator.mutated(mutator.pick(mutator.pick(seeds)));
            Document document = attempt(json, () -> DocumentJson.read(json));
            if (document != null) {
                read++;
                RENDERERS
                        .list()
                        .forEach(info -> attempt(json, () -> RENDERERS.render(info.id(), document, optionsFor(info))));
            }
        }

        assertThat(failures).isEmpty();
        assertThat(read).as("documents that reached the renderers").isGreaterThan(rounds / 5);
    }

    private static Stream<Document> everyOperation() {
        Engine engine = new Engine(Limits.DEFAULT);
        return engine.operations().stream()
                .map(operation -> engine.explain(new ExplainRequest(operation.example(), operation.exampleInputs())));
    }

    private static List<JsonNode> trees(Stream<Document> documents) {
        return documents
                .map(document -> Json.read(DocumentJson.write(document), JsonNode.class))
                .toList();
    }

    /** Keeps one document for each place that fails with anything but a refusal. */
    private <T> T attempt(byte[] json, Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            assertThat(refusal.detail()).doesNotContain("com.fasterxml", "org.stepgrad");
        } catch (RuntimeException | StackOverflowError failure) {
            List<StackTraceElement> place = Arrays.stream(failure.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("org.stepgrad"))
                    .limit(3)
                    .toList();
            failures.putIfAbsent(failure.getClass() + " at " + place, new String(json, UTF_8));
        }
        return null;
    }

    private Map<String, String> optionsFor(RendererInfo renderer) {
        Map<String, String> options = new HashMap<>();
        for (RendererInfo.OptionInfo option : renderer.options()) {
            if (!option.choices().isEmpty()) {
                options.put(option.name(), mutator.pick(option.choices()));
            } else if (option.minimum() != null) {
                options.put(option.name(), Integer.toString(random.nextInt(option.minimum(), option.maximum() + 1)));
            } else if (random.nextInt(4) == 0) {
                options.put(option.name(), mutator.pick(List.of("x", "W", "out", "n1")));
            }
        }
        return options;
    }
}
