package org.stepgrad.gateway.api;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stepgrad.engine.ExplainRequest;
import org.stepgrad.json.Json;
import org.stepgrad.spi.Refusal;

/** Reads the request of {@code GET /explain/{renderer}} from its query. */
final class ExplainQuery {
    private static final List<String> FIELDS = Arrays.stream(ExplainRequest.class.getRecordComponents())
            .map(RecordComponent::getName)
            .toList();
    private static final Pattern PLUS_BETWEEN_OPERANDS =
            Pattern.compile("(?:^|&)expression=[^&]*[\\w)\\]]\\+[\\w(\\[]");
    // Whatever encodes a space as + also encodes these.
    private static final Pattern TYPED_BY_HAND = Pattern.compile("=[^&]*[=:,(\\[{^/]");

    private ExplainQuery() {}

    /** Takes the request's fields out of the parameters, which leaves the renderer's options. */
    static ExplainRequest take(Map<String, String> parameters, @Nullable String rawQuery) {
        if (rawQuery != null
                && PLUS_BETWEEN_OPERANDS.matcher(rawQuery).find()
                && TYPED_BY_HAND.matcher(rawQuery).find()) {
            throw new Refusal(
                    Refusal.AMBIGUOUS,
                    "In a URL, + stands for a space, which would make x+y the product x y. Write %2B for a plus sign, or %20 for a space.");
        }
        Map<String, Object> fields = new HashMap<>();
        for (String name : FIELDS) {
            String value = parameters.remove(name);
            // A form sends its empty fields too.
            if (value != null && (!value.isBlank() || name.equals("expression"))) {
                fields.put(name, name.equals("wrt") ? List.of(value.strip().split("[,\\s]+")) : value);
            }
        }
        try {
            return Json.read(Json.write(fields), ExplainRequest.class);
        } catch (Refusal refusal) {
            // Its place is in JSON that the user never saw.
            throw new Refusal(refusal.code(), refusal.detail());
        }
    }
}
