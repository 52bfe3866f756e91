package org.stepgrad.engine.training;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;

/** The fields of an object that stands where a tensor could. A misspelt one is refused. */
final class Fields {
    private final String owner;
    private final Map<?, ?> fields;

    Fields(String owner, Map<?, ?> fields, List<String> known, String advice) {
        this.owner = owner;
        this.fields = fields;
        for (Object key : fields.keySet()) {
            if (!known.contains(String.valueOf(key))) {
                throw new Refusal(
                        Refusal.INVALID_INPUT,
                        Refusal.quoted(owner) + " has no field " + Refusal.quoted(String.valueOf(key))
                                + ". Its fields are " + String.join(", ", known) + ". " + advice);
            }
        }
    }

    /** A field's value, or null if it is absent. */
    <T> @Nullable T get(String field, Class<T> type, String expected) {
        Object value = fields.get(field);
        if (value != null && !type.isInstance(value)) {
            throw misfit(field, expected);
        }
        return type.cast(value);
    }

    /** A list, or a single value as a list of one; null if the field is absent. */
    @Nullable
    List<?> list(String field) {
        Object value = fields.get(field);
        return value == null ? null : value instanceof List<?> list ? list : List.of(value);
    }

    Refusal misfit(String field, String expected) {
        return new Refusal(
                Refusal.INVALID_INPUT, "The " + field + " of " + Refusal.quoted(owner) + " must be " + expected + ".");
    }
}
