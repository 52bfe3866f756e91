package org.stepgrad.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import io.smallrye.openapi.api.SmallRyeOpenAPI;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.Components;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.stepgrad.json.Json;
import org.stepgrad.json.Schemas;

/** Copies each document kind's JSON Schema into the OpenAPI description when the gateway is built. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class DocumentSchemas implements OASFilter {
    private static final Pattern REFERENCE = Pattern.compile("#/\\$defs/(\\w+)");

    @Override
    public void filterOpenAPI(OpenAPI description) {
        Map<String, JsonNode> schemas = new TreeMap<>();
        Schema anyDocument = OASFactory.createSchema();
        for (String kind : Schemas.kinds()) {
            String name = capitalized(kind);
            String text = REFERENCE
                    .matcher(Schemas.of(kind).orElseThrow())
                    .replaceAll(found -> "#/components/schemas/" + name + capitalized(found.group(1)));
            ObjectNode schema = Json.read(text.getBytes(UTF_8), ObjectNode.class);
            schema.path("$defs")
                    .properties()
                    .forEach(part -> schemas.put(name + capitalized(part.getKey()), part.getValue()));
            schemas.put(name, schema.remove(List.of("$schema", "$id", "$defs")));
            anyDocument.addOneOf(OASFactory.createSchema().ref(name));
        }
        parse(schemas).getSchemas().forEach(description.getComponents()::addSchema);
        description.getComponents().addSchema("Document", anyDocument);
    }

    private static Components parse(Map<String, JsonNode> schemas) {
        byte[] json = Json.write(Map.of("openapi", "3.1.0", "components", Map.of("schemas", schemas)));
        return SmallRyeOpenAPI.builder()
                .enableModelReader(false)
                .enableStandardStaticFiles(false)
                .enableAnnotationScan(false)
                .enableStandardFilter(false)
                .withCustomStaticFile(() -> new ByteArrayInputStream(json))
                .build()
                .model()
                .getComponents();
    }

    private static String capitalized(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
