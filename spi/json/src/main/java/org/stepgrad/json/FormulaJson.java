package org.stepgrad.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Operator;

/** A formula node is an object with one of the fields value, adjoint, number, part and apply. */
final class FormulaJson {
    private FormulaJson() {}

    static final class Writer extends JsonSerializer<Formula> {
        @Override
        public void serialize(Formula formula, JsonGenerator out, SerializerProvider provider) throws IOException {
            write(formula, out);
        }

        private static void write(Formula formula, JsonGenerator out) throws IOException {
            out.writeStartObject();
            if (formula instanceof Formula.Value value) {
                out.writeStringField("value", value.quantity());
            } else if (formula instanceof Formula.Adjoint adjoint) {
                out.writeStringField("adjoint", adjoint.quantity());
            } else if (formula instanceof Formula.Literal literal) {
                out.writeFieldName("number");
                TensorJson.writeNumber(literal.value(), out);
            } else if (formula instanceof Formula.Part part) {
                out.writeStringField("part", part.name());
            } else {
                writeApplication((Formula.Application) formula, out);
            }
            out.writeEndObject();
        }

        private static void writeApplication(Formula.Application application, JsonGenerator out) throws IOException {
            out.writeStringField("apply", application.operator().id());
            out.writeArrayFieldStart("arguments");
            for (Formula argument : application.arguments()) {
                write(argument, out);
            }
            out.writeEndArray();
            if (!application.attributes().isEmpty()) {
                out.writeObjectFieldStart("attributes");
                for (Map.Entry<String, String> attribute : new TreeMap<>(application.attributes()).entrySet()) {
                    out.writeStringField(attribute.getKey(), attribute.getValue());
                }
                out.writeEndObject();
            }
        }
    }

    static final class Reader extends JsonDeserializer<Formula> {
        private static final int MOST_ATTRIBUTES = 32;

        @Override
        public Formula deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return read(in, Preview.of(in));
        }

        private static Formula read(JsonParser in, Preview preview) throws IOException {
            require(in, JsonToken.START_OBJECT, "an object");
            List<Formula> leaves = new ArrayList<>(1);
            Operator operator = null;
            List<Formula> arguments = List.of();
            Map<String, String> attributes = Map.of();
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                String field = in.currentName();
                in.nextToken();
                switch (field) {
                    case "value" -> leaves.add(new Formula.Value(preview.shared(PrintableText.read(in))));
                    case "adjoint" -> leaves.add(new Formula.Adjoint(preview.shared(PrintableText.read(in))));
                    case "number" -> leaves.add(new Formula.Literal(TensorJson.readNumber(in)));
                    case "part" -> leaves.add(new Formula.Part(preview.shared(PrintableText.read(in))));
                    case "apply" -> operator = operator(in, preview);
                    case "arguments" -> arguments = arguments(in, preview);
                    case "attributes" -> attributes = attributes(in);
                    default -> in.skipChildren();
                }
            }
            if (leaves.size() != (operator == null ? 1 : 0)) {
                throw new Misfit(in, "must have exactly one of value, adjoint, number, part and apply");
            }
            return operator == null ? leaves.get(0) : new Formula.Application(operator, arguments, attributes);
        }

        private static Operator operator(JsonParser in, Preview preview) throws IOException {
            Operator operator = preview.operator(PrintableText.read(in));
            if (operator == null) {
                throw new Misfit(
                        in, "names " + Refusal.quoted(in.getText()) + ", which is not among the document's operators");
            }
            return operator;
        }

        private static List<Formula> arguments(JsonParser in, Preview preview) throws IOException {
            require(in, JsonToken.START_ARRAY, "an array");
            List<Formula> arguments = new ArrayList<>();
            while (in.nextToken() != JsonToken.END_ARRAY) {
                arguments.add(read(in, preview));
            }
            return List.copyOf(arguments);
        }

        private static Map<String, String> attributes(JsonParser in) throws IOException {
            require(in, JsonToken.START_OBJECT, "an object");
            Map<String, String> attributes = new TreeMap<>();
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                in.nextToken();
                attributes.put(in.currentName(), PrintableText.read(in));
                if (attributes.size() > MOST_ATTRIBUTES) {
                    throw new Misfit(in, "is past the limit of " + MOST_ATTRIBUTES + " attributes");
                }
            }
            return Map.copyOf(attributes);
        }

        private static void require(JsonParser in, JsonToken token, String expected) throws Misfit {
            if (!in.hasToken(token)) {
                throw new Misfit(in, "must be " + expected);
            }
        }
    }
}
