package org.stepgrad.gateway.backend;

import org.stepgrad.http.Body;
import org.stepgrad.json.DocumentJson;
import org.stepgrad.spi.document.Document;

/** A document as the JSON in which it came. Only the process that prints it reads it; the others pass it on. */
public record EncodedDocument(Body json) implements Document {
    /** The document's own records, read and validated if they are still JSON. */
    static Document decoded(Document document) {
        return document instanceof EncodedDocument encoded ? DocumentJson.read(encoded.json.bytes()) : document;
    }

    public static byte[] jsonOf(Document document) {
        return document instanceof EncodedDocument encoded ? encoded.json.bytes() : DocumentJson.write(document);
    }

    @Override
    public String schemaVersion() {
        return decoded(this).schemaVersion();
    }

    @Override
    public String kind() {
        return decoded(this).kind();
    }
}
