package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;

/**
 * Counts a document's parts as they go by, and refuses it before too many are built. Its length alone does not
 * bound its memory. Each limit is above what the engine's largest document holds.
 */
class Census extends JsonParserDelegate {
    private static final int MOST_OBJECTS = 1_500_000;
    private static final int MOST_STRINGS = 3_000_000;
    private static final int MOST_NUMBERS = 5_000_000;
    private static final int MOST_FIELDS = 1_000;
    private static final int MOST_ENTRIES = 500_000;
    // Templates are split into pieces, which take thirty times their length.
    private static final int MOST_OPERATOR_TEXT = 1 << 20;

    private int objects;
    private int strings;
    private int numbers;
    private int operatorText;
    private boolean inOperators;

    Census(JsonParser in) {
        super(in);
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
        JsonToken token = super.nextToken();
        JsonStreamContext place = getParsingContext();
        if (token == JsonToken.FIELD_NAME) {
            require(place.getEntryCount(), MOST_FIELDS, "fields in one object");
            inOperators = place.getNestingDepth() == 1 ? currentName().equals(Preview.OPERATORS) : inOperators;
        } else if (token == JsonToken.START_OBJECT) {
            require(++objects, MOST_OBJECTS, "objects");
        } else if (token == JsonToken.VALUE_STRING) {
            require(++strings, MOST_STRINGS, "strings");
        } else if (token != null && token.isScalarValue()) {
            require(++numbers, MOST_NUMBERS, "numbers");
        }
        if (place.getNestingDepth() == 2) {
            require(place.getEntryCount(), MOST_ENTRIES, "entries in one list");
        }
        if (inOperators) {
            operatorText += token == JsonToken.VALUE_STRING ? getTextLength() + 1 : 1;
            require(operatorText, MOST_OPERATOR_TEXT, "characters in its operators");
        }
        return token;
    }

    @Override
    public JsonParser skipChildren() throws IOException {
        if (hasToken(JsonToken.START_OBJECT) || hasToken(JsonToken.START_ARRAY)) {
            int depth = getParsingContext().getNestingDepth();
            while (getParsingContext().getNestingDepth() >= depth) {
                nextToken();
            }
        }
        return this;
    }

    static void require(int count, int most, String what) {
        if (count > most) {
            throw new Refusal(Refusal.LIMIT_EXCEEDED, "The document has more than " + most + " " + what + ".");
        }
    }
}
