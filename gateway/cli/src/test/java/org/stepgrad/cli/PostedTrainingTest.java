package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.json.Schemas;
import org.stepgrad.spi.Refusal;
import org.stepgrad.testkit.Samples;

class PostedTrainingTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/frames/1/step                       | 0                | steps must increase",
                "/frames/1/step                       | 9007199254740992 | steps must increase",
                "/values                              | false            | though values is false",
                "/frames/0/output                     | \"X\"            | more than one element",
                "/frames/0/quantities/1/id            | \"X\"            | share an id",
                "/frames/0/quantities/0/value         | [1, 2]           | stated shape",
                "/frames/0/quantities/0/value         | null             | say why it is omitted",
                "/frames/0/operations/0/operands      | [\"loss\"]       | no value yet",
                "/frames/0/operations/0/formula       | {\"part\": \"p\"} | other than its operands",
                "/frames/0/network/layers/0/units     | 1000000          | does not fit",
                "/frames/0/network/layers/0/weights   | \"V\"            | no quantity 'V'",
                "/frames/0/boundary/outputs           | [1]              | do not fit",
                "/frames/0/boundary/extent            | [0, 0, 0, 1]     | two ranges"
            })
    void aDocumentThatContradictsItselfIsRefused(String field, String value, String cause) {
        JsonNode document = tree(DocumentJson.write(Samples.training()));
        JsonPointer pointer = JsonPointer.compile(field);
        ((ObjectNode) document.at(pointer.head()))
                .set(
                        pointer.last().getMatchingProperty(),
                        tree(("[" + value + "]").getBytes(UTF_8)).get(0));

        assertThatThrownBy(() -> DocumentJson.read(Json.write(document)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    @Test
    void bothSchemasDescribeFormulasAndTensorsAlike() {
        JsonNode training =
                tree(Schemas.of("training").orElseThrow().getBytes(UTF_8)).get("$defs");
        JsonNode computation =
                tree(Schemas.of("computation").orElseThrow().getBytes(UTF_8)).get("$defs");

        for (String shared : List.of("id", "number", "tensor", "formula", "operator", "spelling")) {
            assertThat(training.get(shared)).as(shared).isEqualTo(computation.get(shared));
        }
    }

    private static JsonNode tree(byte[] json) {
        return Json.read(json, JsonNode.class);
    }
}
