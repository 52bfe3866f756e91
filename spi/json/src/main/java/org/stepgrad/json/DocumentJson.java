package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Document;

/** Reads and writes documents. Equal documents give equal bytes, and fields may be read in any order. */
public final class DocumentJson {
    /** The most bytes that a document may have when it is read. */
    public static final int LONGEST = 48 << 20;

    static final JsonErrors ERRORS = new JsonErrors("document", Refusal.INVALID_DOCUMENT, Refusal.INVALID_DOCUMENT);

    // The engine allows at least three bytes for each token when it estimates a document.
    private static final ObjectMapper MAPPER = Mappers.builder(LONGEST / 3)
            .addModule(new DocumentMapping())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private DocumentJson() {}

    /** Compact UTF-8. */
    public static byte[] write(Document document) {
        try {
            return MAPPER.writeValueAsBytes(Headed.of(document));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Reads an untrusted document. What it returns is consistent, and takes bounded room to print.
     *
     * @throws Refusal that names the field or the step at fault
     */
    public static Document read(byte @Nullable [] json) {
        if (json == null || json.length == 0) {
            throw ERRORS.empty();
        }
        if (json.length > LONGEST) {
            throw ERRORS.tooLong(LONGEST);
        }
        try {
            Preview preview = new Preview(json, MAPPER);
            return read(json, preview, preview.kind());
        } catch (IOException e) {
            throw ERRORS.explain(e);
        }
    }

    private static <D extends Document> D read(byte[] json, Preview preview, DocumentKind<D> kind) throws IOException {
        try (JsonParser in = preview.open()) {
            D document = MAPPER.readValue(in, kind.type());
            kind.validation().accept(document, new PrintBudget(json.length));
            return document;
        }
    }
}
