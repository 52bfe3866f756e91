package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Document;

/**
 * Requests and replies as JSON, mapped from records. A misspelt or repeated field is refused, and so is a missing one
 * unless its component is {@link Nullable}. Enumerations are in lower case. Tensors and documents may be components.
 */
public final class Json {
    /** The code for a request that is not JSON. */
    public static final String MALFORMED_JSON = "malformed_json";

    /** The most bytes of a request that is not a document. */
    public static final int LONGEST_REQUEST = 16 << 20;

    // Room for a column of a million rows, at three tokens a row.
    private static final long MOST_TOKENS = 3_200_000;
    private static final JsonErrors ERRORS = new JsonErrors("request", MALFORMED_JSON, Refusal.INVALID_ARGUMENT);
    private static final ObjectMapper MAPPER = newMapper();

    private Json() {}

    /** A mapper with these rules, for a framework that wants one of its own. */
    public static ObjectMapper newMapper() {
        return Mappers.builder(MOST_TOKENS)
                .addModule(new EmbeddedDocuments())
                .enable(
                        DeserializationFeature.FAIL_ON_IGNORED_PROPERTIES,
                        DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
                .build();
    }

    /**
     * Reads a request or a reply.
     *
     * @throws Refusal that names the field at fault
     */
    public static <T> T read(byte @Nullable [] json, Class<T> type) {
        if (Document.class.isAssignableFrom(type)) {
            return type.cast(DocumentJson.read(json));
        }
        if (json == null || json.length == 0) {
            throw ERRORS.empty();
        }
        try {
            return Optional.ofNullable(MAPPER.readValue(json, type)).orElseThrow(ERRORS::notAnObject);
        } catch (IOException e) {
            throw ERRORS.explain(e);
        }
    }

    /** As {@link #read}, for what a user sent: it may be no longer than {@link #LONGEST_REQUEST}. */
    public static <T> T readRequest(byte @Nullable [] json, Class<T> type) {
        if (json != null && json.length > LONGEST_REQUEST) {
            throw ERRORS.tooLong(LONGEST_REQUEST);
        }
        return read(json, type);
    }

    /** Compact UTF-8. Absent components are left out. */
    public static byte[] write(Object value) {
        if (value instanceof Document document) {
            return DocumentJson.write(document);
        }
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
