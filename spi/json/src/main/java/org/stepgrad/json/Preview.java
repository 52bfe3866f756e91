package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Operator;

/**
 * Looks ahead in a document for the fields that say how to read the others. In a {@link Headed} one that is a few lines.
 * Stores such as PostgreSQL reorder fields, and then another pass costs less than holding JSON as a tree.
 */
final class Preview {
    static final String OPERATORS = "operators";

    private static final Pattern VERSION = Pattern.compile("([0-9]{1,6})\\.[0-9]{1,6}");

    private static final int MOST_SHARED = 100_000;

    private final byte[] json;
    private final ObjectMapper mapper;
    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, Operator> operators = new HashMap<>();
    private @Nullable List<String> stepTypes;
    private String version = "";
    private String kind = "";
    private @Nullable JsonMappingException operatorError;

    Preview(byte[] json, ObjectMapper mapper) throws IOException {
        this.json = json;
        this.mapper = mapper;
        Set<String> wanted = new HashSet<>(List.of("schemaVersion", "kind", OPERATORS));
        try (JsonParser in = open()) {
            while (!wanted.isEmpty() && in.nextToken() == JsonToken.FIELD_NAME) {
                String field = in.currentName();
                in.nextToken();
                switch (field) {
                    case "schemaVersion" -> version = in.getText();
                    case "kind" -> kind = in.getText();
                    case OPERATORS -> readOperators(in);
                    default -> {}
                }
                wanted.remove(field);
                in.skipChildren();
            }
        }
    }

    /** Carries the preview to each reader. As an attribute it would stay in Jackson's caches, and the JSON with it. */
    private final class Parser extends Census {
        final Preview preview = Preview.this;

        Parser() throws IOException {
            super(mapper.createParser(json));
        }
    }

    /** The preview of the document that a reader is in. */
    static Preview of(JsonParser in) {
        return ((Parser) in).preview;
    }

    /** A new pass, standing on the document's opening brace. */
    JsonParser open() throws IOException {
        JsonParser in = new Parser();
        if (in.nextToken() != JsonToken.START_OBJECT) {
            throw DocumentJson.ERRORS.notAnObject();
        }
        return in;
    }

    private void readOperators(JsonParser in) throws IOException {
        int depth =
                in.getParsingContext().getNestingDepth() - (in.currentToken().isStructStart() ? 1 : 0);
        try {
            Operator[] all = mapper.readerFor(Operator[].class)
                    .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(in);
            for (Operator operator : Objects.requireNonNullElse(all, new Operator[0])) {
                if (operator == null || operators.put(operator.id(), operator) != null) {
                    throw new Misfit(in, "must hold operators with different ids");
                }
            }
        } catch (JsonMappingException e) {
            // Another major version may have other operators, and must be refused for its version.
            operatorError = new JsonMappingException(null, "", DocumentJson.ERRORS.explain(e));
            while (in.getParsingContext().getNestingDepth() > depth) {
                in.nextToken();
            }
        }
    }

    /** The document's kind, if this release can read that kind at the document's version. */
    DocumentKind<?> kind() throws JsonMappingException {
        Matcher number = VERSION.matcher(version);
        if (!number.matches()) {
            throw new Refusal(
                    Refusal.INVALID_DOCUMENT,
                    "The document needs a schemaVersion such as \"" + Computation.VERSION
                            + "\". To store a document, save the reply of /explain or /train.");
        }
        Optional<DocumentKind<?>> known = DocumentKind.named(kind);
        String ours = known.map(DocumentKind::version).orElse(Computation.VERSION);
        if (!ours.startsWith(number.group(1) + ".")) {
            throw new Refusal(
                    Refusal.UNSUPPORTED_VERSION,
                    "The document has schemaVersion " + version + ", and this release reads "
                            + ours.substring(0, ours.indexOf('.')) + ".x.");
        }
        if (operatorError != null) {
            throw operatorError;
        }
        return known.orElseThrow(() -> new Refusal(
                Refusal.INVALID_DOCUMENT,
                "The document's kind is " + Refusal.quoted(kind) + ". The kinds are: " + DocumentKind.names() + "."));
    }

    @Nullable
    Operator operator(String id) {
        return operators.get(id);
    }

    /** One copy of a text that the document repeats, as it does its ids. */
    String shared(String text) {
        String known = texts.size() < MOST_SHARED ? texts.putIfAbsent(text, text) : texts.get(text);
        return known == null ? text : known;
    }

    /** The type of one of the document's steps; empty if it has none. */
    String stepType(int index) throws IOException {
        if (stepTypes == null) {
            stepTypes = readStepTypes();
        }
        return stepTypes.get(index);
    }

    private List<String> readStepTypes() throws IOException {
        List<String> types = new ArrayList<>();
        try (JsonParser in = open()) {
            while (!"steps".equals(in.nextFieldName())) {
                in.nextToken();
                in.skipChildren();
            }
            in.nextToken();
            while (in.nextToken() != JsonToken.END_ARRAY) {
                types.add(readType(in));
            }
        }
        return types;
    }

    private String readType(JsonParser in) throws IOException {
        String type = "";
        if (in.hasToken(JsonToken.START_OBJECT)) {
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                if (in.nextToken() == JsonToken.VALUE_STRING && in.currentName().equals("type")) {
                    type = shared(PrintableText.read(in));
                }
                in.skipChildren();
            }
        }
        in.skipChildren();
        return type;
    }
}
