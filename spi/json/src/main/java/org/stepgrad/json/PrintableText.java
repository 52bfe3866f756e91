package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import java.io.IOException;
import java.util.HexFormat;

/** Reads a document's strings. Views print them as they are, so none may hold a character that a terminal or a format acts on. */
final class PrintableText extends JsonDeserializer<String> {
    @Override
    public String deserialize(JsonParser in, DeserializationContext context) throws IOException {
        return Preview.of(in).shared(read(in));
    }

    static String read(JsonParser in) throws IOException {
        if (!in.hasToken(JsonToken.VALUE_STRING)) {
            throw new Misfit(in, "must be a string");
        }
        String text = in.getText();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((Character.isISOControl(c) || c == '\u2028' || c == '\u2029') && !(c == '\n' && isDefinition(in))) {
                throw new Misfit(
                        in,
                        "holds the control character U+"
                                + HexFormat.of().withUpperCase().toHexDigits(c));
            }
        }
        return text;
    }

    private static boolean isDefinition(JsonParser in) {
        return "definitions".equals(in.getParsingContext().getParent().getCurrentName());
    }
}
