package org.stepgrad.gateway.api;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

/** Corrects what the OpenAPI scanner infers from resource methods, when the gateway is built. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class ScannedDescriptions implements OASFilter {
    // The scanner takes a parameter of these types for the request's body. application.properties keeps it out of their
    // fields.
    private static final Set<String> CONTEXTS = Set.of("RoutingContext", "HttpServerRequest");

    @Override
    public Operation filterOperation(Operation operation) {
        if (isContext(operation.getRequestBody())) {
            operation.setRequestBody(null);
        }
        if (operation.getResponses().getDefaultValue() == null) {
            operation
                    .getResponses()
                    .setDefaultValue(OASFactory.createAPIResponse().ref("Problem"));
        }
        return operation;
    }

    private static boolean isContext(@Nullable RequestBody body) {
        return body != null
                && body.getContent() != null
                && body.getContent().getMediaTypes().values().stream()
                        .anyMatch(type -> type.getSchema() != null
                                && CONTEXTS.contains(
                                        String.valueOf(type.getSchema().getRef())
                                                .replaceFirst(".*/", "")));
    }

    /** Enumerations are written in lower case. */
    @Override
    public Schema filterSchema(Schema schema) {
        List<Object> names = schema.getEnumeration();
        if (names != null && names.stream().allMatch(name -> name instanceof String text && text.matches("[A-Z_]+"))) {
            schema.setEnumeration(names.stream()
                    .<Object>map(name -> name.toString().toLowerCase(Locale.ROOT))
                    .toList());
        }
        return schema;
    }

    @Override
    public void filterOpenAPI(OpenAPI description) {
        CONTEXTS.forEach(description.getComponents()::removeSchema);
    }
}
