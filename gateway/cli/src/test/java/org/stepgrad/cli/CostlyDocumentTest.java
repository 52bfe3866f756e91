package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Json;
import org.stepgrad.render.RenderLimits;
import org.stepgrad.render.Renderers;
import org.stepgrad.testkit.Samples;

/** Valid documents on which a careless search would take the square of their length. */
class CostlyDocumentTest {
    private final ObjectNode document = Json.read(DocumentJson.write(Samples.scalars()), ObjectNode.class);

    @Test
    void operandsWhoseNamesShareAHashCodeAreDrawn() {
        for (int i = 0; i < 1 << 15; i++) {
            // Aa and BB have one hash code.
            String id = Integer.toBinaryString(i | 1 << 15).replace("0", "Aa").replace("1", "BB");
            document.withArray("quantities")
                    .addObject()
                    .put("id", id)
                    .put("role", "input")
                    .put("value", 1);
            document.withArray("/steps/0/operands").add(id);
        }

        assertThat(rendered("mermaid")).contains("32,758 more operands");
    }

    @Test
    void aFunctionOfVeryManyParametersIsDefinedOnce() {
        ObjectNode function = document.withArray("/operators/0/numpyFunctions").addObject();
        ArrayNode parameters = function.put("name", "wide")
                .put("body", "last" + "+last".repeat(50_000))
                .putArray("parameters");
        for (int i = 0; i < 50_000; i++) {
            parameters.add("p" + i);
        }
        parameters.add("last");

        assertThat(rendered("numpy")).containsOnlyOnce("def wide(");
    }

    private String rendered(String renderer) {
        return new String(
                new Renderers(null, RenderLimits.DEFAULT)
                        .render(renderer, DocumentJson.read(Json.write(document)), Map.of())
                        .bytes(),
                UTF_8);
    }
}
