package org.stepgrad.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.stepgrad.spi.document.Document;

/** Lets a document be a component of a request or a reply, with its own mapping and validation. */
final class EmbeddedDocuments extends SimpleModule {
    private static final long serialVersionUID = 1;

    EmbeddedDocuments() {
        super("embedded documents");
        addSerializer(Document.class, new JsonSerializer<>() {
            @Override
            public void serialize(Document document, JsonGenerator out, SerializerProvider provider)
                    throws IOException {
                out.writeRawValue(new String(DocumentJson.write(document), UTF_8));
            }
        });
        addReader(Document.class);
        DocumentKind.ALL.forEach(kind -> addReader(kind.type()));
    }

    private <D extends Document> void addReader(Class<D> type) {
        addDeserializer(type, new JsonDeserializer<D>() {
            @Override
            public D deserialize(JsonParser in, DeserializationContext context) throws IOException {
                ByteArrayOutputStream json = new ByteArrayOutputStream();
                try (JsonGenerator copy = in.getCodec().getFactory().createGenerator(json)) {
                    copy.copyCurrentStructure(in);
                }
                Document document = DocumentJson.read(json.toByteArray());
                if (!type.isInstance(document)) {
                    throw new Misfit(in, "cannot be a " + document.kind() + " document");
                }
                return type.cast(document);
            }
        });
    }
}
