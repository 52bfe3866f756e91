package org.stepgrad.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** A request with the result that PyTorch computed for it in float64, or the refusal that it should get. */
record Case(String name, ExplainRequest request, JsonNode expected) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Stream<Case> all() {
        return Stream.of("fixtures", "scalar", "tensor-core", "tensor-full", "edges", "spellings", "courses", "layouts")
                .flatMap(Case::in);
    }

    static Stream<Case> in(String file) {
        try (InputStream lines = Case.class.getResourceAsStream("/cases/" + file + ".jsonl")) {
            return JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll().stream()
                    .map(node -> new Case(
                            node.get("name").asText(),
                            JSON.convertValue(node.get("request"), ExplainRequest.class),
                            node));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
