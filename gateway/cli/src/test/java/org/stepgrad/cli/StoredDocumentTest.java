package org.stepgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.stepgrad.engine.Engine;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.engine.Limits;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.json.Schemas;
import org.stepgrad.render.RenderLimits;
import org.stepgrad.render.RendererInfo;
import org.stepgrad.render.Renderers;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Document;
import org.stepgrad.testkit.Samples;

/** The engine, the JSON form and the renderers first meet in this module. */
class StoredDocumentTest {
    private static final Engine ENGINE = new Engine(Limits.DEFAULT);
    private static final Renderers RENDERERS = new Renderers(null, RenderLimits.DEFAULT);
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(Schemas.of("computation").orElseThrow(), InputFormat.JSON);

    static Stream<Arguments> examples() {
        return ENGINE.operations().stream()
                .map(operation -> Arguments.of(operation.example(), operation.exampleInputs()));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void everyOperationsDocumentFitsTheSchemaAndPrintsTheSameOnceStored(String expression, String inputs) {
        Computation emitted = ENGINE.explain(new ExplainRequest(expression, inputs, null, null, null, 0.1, true));
        byte[] json = DocumentJson.write(emitted);
        Document stored = DocumentJson.read(json);

        assertThat(SCHEMA.validate(new String(json, UTF_8), InputFormat.JSON)).isEmpty();
        assertThat(DocumentJson.write(stored)).asString(UTF_8).isEqualTo(new String(json, UTF_8));
        RENDERERS.list().stream()
                .filter(RendererInfo::quick)
                .forEach(renderer -> assertThat(RENDERERS
                                .render(renderer.id(), stored, Map.of())
                                .bytes())
                        .as(renderer.id())
                        .isEqualTo(RENDERERS
                                .render(renderer.id(), emitted, Map.of())
                                .bytes()));
    }

    @Test
    void theSchemaRefusesAStepThatLacksAField() {
        String json = new String(DocumentJson.write(Samples.scalars()), UTF_8).replaceFirst("\"through\"", "\"thru\"");

        assertThat(SCHEMA.validate(json, InputFormat.JSON))
                .singleElement()
                .asString()
                .contains("through");
    }

    @Test
    void theLongestProgramsDocumentCanBePostedBack() {
        String program = "h = x*x\n" + "h = tanh(h) * x\n".repeat(Limits.DEFAULT.operations() / 2 - 1);
        Computation emitted = ENGINE.explain(new ExplainRequest(program, "x=0.987654321"));

        assertThat(((Computation) DocumentJson.read(DocumentJson.write(emitted))).steps())
                .hasSameSizeAs(emitted.steps());
    }
}
