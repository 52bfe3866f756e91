package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonMappingException;

/** A value that its reader cannot take. The message continues a sentence that starts with the field's name. */
final class Misfit extends JsonMappingException {
    private static final long serialVersionUID = 1;

    Misfit(JsonParser in, String predicate) {
        super(in, predicate);
    }
}
