package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Step;

/** Reads a step as the record that its type names. Of an unknown type only the title is kept. */
final class StepReader extends JsonDeserializer<Step> {
    private static final Map<String, Class<? extends Step>> TYPES = Map.of(
            "forward", Step.Forward.class,
            "output", Step.Output.class,
            "seed", Step.Seed.class,
            "backward", Step.Backward.class,
            "accumulate", Step.Accumulate.class,
            "adjoint", Step.Adjoint.class,
            "check", Step.Check.class,
            "update", Step.Update.class,
            "updated_output", Step.UpdatedOutput.class);

    record Titled(@Nullable String title) {}

    @Override
    public Step deserialize(JsonParser in, DeserializationContext context) throws IOException {
        if (!in.hasToken(JsonToken.START_OBJECT)) {
            throw new Misfit(in, "must be an object");
        }
        int index = in.getParsingContext().getParent().getCurrentIndex();
        String type;
        if ("type".equals(in.nextFieldName())) {
            in.nextToken();
            type = PrintableText.read(in);
            in.nextToken();
        } else {
            type = Preview.of(in).stepType(index);
        }
        Class<? extends Step> known = TYPES.get(type);
        if (known != null) {
            // readValue would search the class for annotations at every step.
            return known.cast(context.findNonContextualValueDeserializer(context.constructType(known))
                    .deserialize(in, context));
        }
        String title = context.readValue(in, Titled.class).title();
        if (type.isEmpty()) {
            throw new Misfit(in, "needs a type, as a string");
        }
        return new Step.Unknown(type, Objects.requireNonNullElse(title, type));
    }
}
